target_sources(${layer} PRIVATE
  Experience.cpp
  History.cpp
  Learner.cpp
  Ledger.cpp
  Placement.cpp
  Shortcut.cpp
  Sizer.cpp
  Strategy.cpp)
