target_sources(tornado-runtime-objects PRIVATE
  Bounds.cpp
  CheckedLoop.cpp
  CheckedRun.cpp
  Checker.cpp
  Comparison.cpp
  OtherThreads.cpp
  PageTrap.cpp
  Races.cpp
  ResidentWatch.cpp
  StreamWatch.cpp
  Tolerance.cpp
  Trace.cpp
  Verdicts.cpp)
tornado_embed_text(tornado-runtime-objects Trace.cl)
