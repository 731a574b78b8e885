target_sources(tornado-runtime-objects PRIVATE
  DeviceArrays.cpp
  Programs.cpp
  Types.cpp
  UserKernel.cpp)
