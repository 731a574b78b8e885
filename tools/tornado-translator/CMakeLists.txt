find_package(CLI11 REQUIRED)

add_executable(tornado-translator main.cpp)
target_link_libraries(tornado-translator PRIVATE tornado-translation tornado-llvm CLI11::CLI11)
# The tarball has LLVM's libraries in llvm/lib. The older kind of run path serves for what those need
# in turn.
get_filename_component(llvm_libraries ${TORNADO_LLVM_LIBRARY} DIRECTORY)
target_link_options(tornado-translator PRIVATE LINKER:--disable-new-dtags)
set_target_properties(tornado-translator PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tornado
  INSTALL_RPATH "$ORIGIN/llvm/lib;${llvm_libraries}"
  BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS tornado-translator DESTINATION libexec/tornado)
