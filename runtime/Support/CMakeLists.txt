target_sources(tornado-device-objects PRIVATE
  ConfigFile.cpp
  Encoding.cpp
  ForkSafeMutex.cpp
  Messages.cpp
  Profile.cpp
  ProfileFormat.cpp
  ProfileRecorder.cpp
  ProfileTable.cpp
  Properties.cpp
  PropertyList.cpp
  PropertySources.cpp
  PropertyValues.cpp
  Settings.cpp
  Shield.cpp
  SpareStack.cpp
  Text.cpp)
