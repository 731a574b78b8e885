target_sources(${layer} PRIVATE
  Emulation.cpp
  Fiber.cpp
  Pending.cpp)
