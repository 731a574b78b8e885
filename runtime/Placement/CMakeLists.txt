target_sources(tornado-runtime-objects PRIVATE
  Experience.cpp
  History.cpp
  Ledger.cpp
  Placement.cpp
  Shortcut.cpp
  Sizer.cpp
  Strategy.cpp)
