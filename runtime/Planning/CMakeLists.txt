target_sources(${layer} PRIVATE
  AtomicCost.cpp
  CacheHints.cpp
  Demands.cpp
  Geometry.cpp
  Legality.cpp
  MappingWords.cpp
  Plan.cpp
  PlanKey.cpp
  Registers.cpp
  Rivals.cpp
  RowTable.cpp
  Spans.cpp
  Variants.cpp)
