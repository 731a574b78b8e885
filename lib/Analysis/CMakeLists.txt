add_library(tornado-analysis STATIC
  Accumulation.cpp
  Address.cpp
  CallTargets.cpp
  Choices.cpp
  Cycles.cpp
  Dependence.cpp
  EntryValues.cpp
  Expressions.cpp
  Geometric.cpp
  HostEffects.cpp
  HostPointers.cpp
  Independence.cpp
  KnownCalls.cpp
  Lanes.cpp
  Legality.cpp
  Logical.cpp
  LoopCode.cpp
  Memory.cpp
  Nest.cpp
  OwnWrites.cpp
  PointerFlow.cpp
  PointerOrigins.cpp
  Polynomial.cpp
  Pseudo.cpp
  Ranking.cpp
  Regions.cpp
  Rounding.cpp
  Scratch.cpp)
target_precompile_headers(tornado-analysis PRIVATE Llvm.h)
target_link_libraries(tornado-analysis PUBLIC tornado-support tornado-llvm)
