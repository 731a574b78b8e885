add_library(tornado-frontend STATIC
  Adoption.cpp
  Agreement.cpp
  Align.cpp
  Captures.cpp
  ClangHeaders.cpp
  Clauses.cpp
  Closures.cpp
  CodeAddresses.cpp
  Construct.cpp
  Constructors.cpp
  DataSharing.cpp
  DeviceLibrary.cpp
  Dialect.cpp
  Directives.cpp
  Divergence.cpp
  Enclosures.cpp
  EvaluationOrder.cpp
  Frontend.cpp
  FunctionMaker.cpp
  Fusion.cpp
  GuardBuilder.cpp
  GuardPoints.cpp
  HostConstructs.cpp
  HostTokens.cpp
  Identity.cpp
  InnerDirectives.cpp
  Invocation.cpp
  Jumps.cpp
  KernelTargets.cpp
  Kernels.cpp
  Layouts.cpp
  LibraryRule.cpp
  Lifetimes.cpp
  Liveness.cpp
  LoopEnd.cpp
  LoopShape.cpp
  Mentions.cpp
  NamedData.cpp
  NodeMaker.cpp
  OmpBarriers.cpp
  OrderSummaries.cpp
  Outline.cpp
  OutlineStatement.cpp
  Pragma.cpp
  PragmaMaker.cpp
  Reach.cpp
  Reductions.cpp
  Relays.cpp
  Search.cpp
  Source.cpp
  StatementKinds.cpp
  TeamPragmas.cpp
  TeamsRegion.cpp
  ThreadChunks.cpp
  ThreadCopies.cpp
  ThreadPlaces.cpp
  ThreadState.cpp
  ThreadSums.cpp
  Toolchain.cpp
  Types.cpp
  Unescaped.cpp
  UnitBuilder.cpp)
tornado_embed_text(tornado-frontend DeviceLibrary.c)
# Clang wants the path of its driver, which need not exist.
target_compile_definitions(tornado-frontend PRIVATE TORNADO_CLANG_PATH="${llvm_bindir}/clang")
target_precompile_headers(tornado-frontend PRIVATE Clang.h)
target_link_libraries(tornado-frontend PUBLIC tornado-support
  PRIVATE tornado-analysis ${TORNADO_CLANG_LIBRARY} tornado-llvm ${CMAKE_DL_LIBS})
