target_sources(${layer} PRIVATE
  Arithmetic.cpp
  Bounds.cpp
  Digits.cpp
  Evaluator.cpp
  Extremes.cpp
  Footprint.cpp
  Hazards.cpp
  LaunchValues.cpp
  LinearForm.cpp
  Links.cpp
  Narrowing.cpp
  Overlap.cpp
  Trips.cpp
  Uniforms.cpp)
