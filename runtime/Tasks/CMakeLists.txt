target_sources(tornado-runtime-objects PRIVATE
  Api.cpp
  TaskSchedule.cpp
  WarmUp.cpp
  Worker.cpp)
