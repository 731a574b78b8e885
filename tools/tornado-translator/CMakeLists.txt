find_package(CLI11 REQUIRED)

add_executable(tornado-translator main.cpp)
target_link_libraries(tornado-translator PRIVATE tornado-translation tornado-llvm CLI11::CLI11)
set_target_properties(tornado-translator PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tornado
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tornado-translator DESTINATION libexec/tornado)
