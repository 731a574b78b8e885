target_sources(tornado-runtime-objects PRIVATE
  Entry.cpp
  Thread.cpp
  Touches.cpp)
