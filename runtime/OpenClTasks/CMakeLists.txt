target_sources(tornado-runtime-objects PRIVATE
  TaskArguments.cpp
  TaskCall.cpp)
