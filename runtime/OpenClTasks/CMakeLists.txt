target_sources(${layer} PRIVATE
  TaskArguments.cpp
  TaskCall.cpp
  TaskSite.cpp)
