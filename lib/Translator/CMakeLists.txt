add_library(tornado-translation STATIC Definitions.cpp Dependencies.cpp Finish.cpp
  GuardCompiler.cpp LinkCache.cpp LinkData.cpp LinkedOrder.cpp LoopCompiler.cpp Survey.cpp
  ThreadedFunctions.cpp TimeLoops.cpp Translate.cpp Variables.cpp Views.cpp)
target_precompile_headers(tornado-translation REUSE_FROM tornado-analysis)
target_link_libraries(tornado-translation
  PUBLIC tornado-frontend
  PRIVATE tornado-transforms tornado-codegen tornado-bundle)
