target_sources(${layer} PRIVATE
  Binding.cpp
  IntervalSet.cpp
  Journal.cpp
  Packing.cpp
  Pattern.cpp
  Replica.cpp
  Residency.cpp
  Retaining.cpp
  Retention.cpp)
