target_sources(${layer} PRIVATE
  DeviceArrays.cpp
  Programs.cpp
  Replacement.cpp
  ReplacingExecutor.cpp
  Types.cpp
  UserKernel.cpp)
