target_sources(${layer} PRIVATE
  Execution.cpp
  KeptExecution.cpp
  KernelCall.cpp
  OutputLog.cpp
  Results.cpp
  RowPool.cpp
  Specialiser.cpp)
