target_sources(${layer} PRIVATE
  Features.cpp
  LostLoops.cpp)
