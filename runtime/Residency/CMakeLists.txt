target_sources(tornado-runtime-objects PRIVATE
  Binding.cpp
  IntervalSet.cpp
  Journal.cpp
  Pattern.cpp
  Replica.cpp
  Residency.cpp
  Retaining.cpp
  Retention.cpp)
