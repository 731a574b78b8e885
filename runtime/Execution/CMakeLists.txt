target_sources(${layer} PRIVATE
  Execution.cpp
  KeptExecution.cpp
  KernelCall.cpp
  OutputLog.cpp
  RowPool.cpp
  Specialiser.cpp)
