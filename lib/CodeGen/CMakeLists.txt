add_library(tornado-codegen STATIC
  Access.cpp
  AccessTrace.cpp
  AssumptionGlue.cpp
  ControlFlow.cpp
  EscapeGlue.cpp
  Expression.cpp
  Glue.cpp
  GlueParts.cpp
  GuardGlue.cpp
  HugeTerms.cpp
  Kernel.cpp
  KernelGlue.cpp
  MacroPins.cpp
  Math.cpp
  Merge.cpp
  Nests.cpp
  Phases.cpp
  Program.cpp
  Rewrite.cpp
  Scans.cpp
  SiteGlue.cpp
  Skeleton.cpp
  Splice.cpp
  State.cpp
  Statements.cpp
  Tiles.cpp
  WorkItem.cpp)
foreach(file IN ITEMS Skeletons.cl Helpers.cl Mappings.cl Rounds.cl Math.cl Scans.cl)
  tornado_embed_text(tornado-codegen ${file})
endforeach()

# Each variant's skeleton becomes a part that has the name of its file.
file(GLOB skeletons CONFIGURE_DEPENDS Skeletons/*.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${skeletons})
set(parts "")
foreach(skeleton IN LISTS skeletons)
  cmake_path(GET skeleton STEM name)
  file(READ ${skeleton} text)
  string(APPEND parts "R\"text(\n//@ skeleton ${name}\n${text}//@ end)text\"\n")
endforeach()
file(CONFIGURE OUTPUT AllSkeletons.inc CONTENT "@parts@" @ONLY)
target_precompile_headers(tornado-codegen REUSE_FROM tornado-analysis)
target_link_libraries(tornado-codegen PUBLIC tornado-analysis)
