target_sources(${layer} PRIVATE
  Admission.cpp
  DevicePath.cpp
  EarlyStart.cpp
  FootprintFinder.cpp
  FootprintSummary.cpp
  Handover.cpp
  HostPath.cpp
  HostRuns.cpp
  Launcher.cpp
  MissedRuns.cpp
  Reals.cpp
  Run.cpp
  Units.cpp
  Weighing.cpp
  Workspace.cpp)
