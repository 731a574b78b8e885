target_sources(tornado-runtime-objects PRIVATE
  Pending.cpp)
