target_sources(tornado-runtime-objects PRIVATE
  Emulation.cpp
  Fiber.cpp
  Pending.cpp)
