target_sources(${layer} PRIVATE
  Entry.cpp
  Frame.cpp
  HostOnly.cpp
  LaunchDigest.cpp
  Meeting.cpp
  MeetingPolicy.cpp
  Team.cpp
  Thread.cpp
  Touches.cpp
  UnseenCode.cpp
  WorkspaceAccess.cpp)
