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
  Wavefronts.cpp
  WorkItem.cpp)
tornado_embed_text(tornado-codegen Helpers.cl)
tornado_embed_text(tornado-codegen Mappings.cl)
tornado_embed_text(tornado-codegen Math.cl)
target_precompile_headers(tornado-codegen REUSE_FROM tornado-analysis)
target_link_libraries(tornado-codegen PUBLIC tornado-analysis)
