target_sources(tornado-runtime-objects PRIVATE
  Entry.cpp
  Meeting.cpp
  Thread.cpp
  Touches.cpp)
