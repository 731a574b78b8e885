target_sources(${layer} PRIVATE
  Experience.cpp
  Forecast.cpp
  History.cpp
  Learner.cpp
  Ledger.cpp
  Placement.cpp
  Readiness.cpp
  Shortcut.cpp
  Sizer.cpp
  Strategy.cpp)
