target_sources(${layer} PRIVATE
  BatchPlan.cpp
  BatchRun.cpp
  Shares.cpp
  SlicedLaunch.cpp
  Slicer.cpp
  SlicingExecutor.cpp)
