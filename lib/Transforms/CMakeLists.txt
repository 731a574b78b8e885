add_library(tornado-transforms STATIC
  Atomics.cpp
  Barriers.cpp
  Cells.cpp
  Cleanups.cpp
  Counters.cpp
  FixedAccesses.cpp
  Grid.cpp
  HostCalls.cpp
  HostLowering.cpp
  Inliner.cpp
  Inputs.cpp
  Intrinsics.cpp
  Keys.cpp
  LoopCopy.cpp
  LoopTests.cpp
  Lowering.cpp
  MemoryCalls.cpp
  Order.cpp
  PackedIntegers.cpp
  Pointers.cpp
  Product.cpp
  Sections.cpp
  Simplifier.cpp
  Sizes.cpp
  Speculate.cpp
  State.cpp
  StateOrder.cpp
  TeamResults.cpp
  Teams.cpp
  ThreadCopies.cpp
  Tiles.cpp
  Uniforms.cpp)
target_precompile_headers(tornado-transforms REUSE_FROM tornado-analysis)
target_link_libraries(tornado-transforms PUBLIC tornado-analysis)
