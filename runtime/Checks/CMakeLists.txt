target_sources(${layer} PRIVATE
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
tornado_embed_text(${layer} Trace.cl)
