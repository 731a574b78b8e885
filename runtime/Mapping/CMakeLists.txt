target_sources(${layer} PRIVATE
  Candidates.cpp
  Conflicts.cpp
  Costs.cpp
  Coverage.cpp
  LoopTree.cpp
  Mapper.cpp
  Phases.cpp
  Scratch.cpp
  Strips.cpp
  Unrolling.cpp)
