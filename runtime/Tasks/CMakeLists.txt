target_sources(${layer} PRIVATE
  Api.cpp
  TaskSchedule.cpp
  WarmUp.cpp
  Worker.cpp)
