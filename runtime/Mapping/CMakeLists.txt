target_sources(tornado-runtime-objects PRIVATE
  Conflicts.cpp
  Costs.cpp
  Coverage.cpp
  LoopTree.cpp
  Mapper.cpp
  Phases.cpp)
