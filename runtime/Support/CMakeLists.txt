target_sources(${layer} PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Support/Refusal.cpp
  ConfigFile.cpp
  Encoding.cpp
  ForkSafeMutex.cpp
  Messages.cpp
  Profile.cpp
  ProfileFindings.cpp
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
  Text.cpp
  Variables.cpp)
target_include_directories(${layer} SYSTEM PRIVATE
  ${TORNADO_TOML_INCLUDE_DIR} ${TORNADO_JSON_INCLUDE_DIR} ${TORNADO_RAPIDJSON_INCLUDE_DIR})
# The test for blanks in toml++ 3.3 meets U+00A1 to U+0499 in a branch that it calls unreachable.
# Optimised code gives the right answer there, which the unit tests confirm.
set_source_files_properties(ConfigFile.cpp TARGET_DIRECTORY ${layer} PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-sanitize=unreachable")
