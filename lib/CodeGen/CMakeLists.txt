add_library(tornado-codegen STATIC
  Access.cpp
  AccessTrace.cpp
  AssumptionGlue.cpp
  ControlFlow.cpp
  EscapeGlue.cpp
  Expression.cpp
  Frame.cpp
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
  Splice.cpp
  State.cpp
  Statements.cpp
  Tiles.cpp
  WorkItem.cpp)
foreach(file IN ITEMS Frames.cl Helpers.cl Mappings.cl Math.cl Scans.cl)
  tornado_embed_text(tornado-codegen ${file})
endforeach()

# Each variant's frame becomes a part that has the name of its file.
file(GLOB frames CONFIGURE_DEPENDS Frames/*.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${frames})
set(parts "")
foreach(frame IN LISTS frames)
  cmake_path(GET frame STEM name)
  file(READ ${frame} text)
  string(APPEND parts "R\"text(\n//@ frame ${name}\n${text}//@ end)text\"\n")
endforeach()
file(CONFIGURE OUTPUT AllFrames.inc CONTENT "@parts@" @ONLY)
target_precompile_headers(tornado-codegen REUSE_FROM tornado-analysis)
target_link_libraries(tornado-codegen PUBLIC tornado-analysis)
