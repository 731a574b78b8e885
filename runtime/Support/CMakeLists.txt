target_sources(${layer} PRIVATE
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
target_include_directories(${layer} SYSTEM PRIVATE ${TORNADO_TOML_INCLUDE_DIR})
