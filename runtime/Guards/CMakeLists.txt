target_sources(tornado-runtime-objects PRIVATE
  Entry.cpp
  Team.cpp
  Thread.cpp
  Touches.cpp)
