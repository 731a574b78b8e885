target_sources(tornado-runtime-objects PRIVATE
  Demands.cpp
  Execution.cpp
  KernelCall.cpp
  Launch.cpp
  LibraryVariant.cpp
  Plan.cpp
  Replacement.cpp
  RowPool.cpp
  Schedule.cpp
  Specialiser.cpp
  Survey.cpp
  Units.cpp
  Variants.cpp
  Workspace.cpp)
