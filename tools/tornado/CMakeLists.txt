find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set_target_properties(tornado-driver PROPERTIES WRAPPED_SYMBOLS "${TORNADO_WRAPPED_SYMBOLS}")

add_subdirectory(Report)
add_subdirectory(Tune)

add_executable(tornado
  CompileDatabase.cpp Doctor.cpp Main.cpp Patch.cpp SingleSource.cpp Subcommands.cpp Suggest.cpp
  Translate.cpp)
set_source_files_properties(Doctor.cpp PROPERTIES
  COMPILE_DEFINITIONS TORNADO_LLVM_MAJOR="${TORNADO_LLVM_MAJOR}")
target_link_libraries(tornado PRIVATE tornado-report tornado-tune
  tornado-driver tornado-bundle tornado-devices CLI11::CLI11 nlohmann_json::nlohmann_json)
# Loading the shared C++ library would take longer than all else that the wrapper does. The symbols
# stay private, so that an OpenCL driver does not mix them with its own copy.
target_link_options(tornado PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
add_dependencies(tornado tornado-runtime tornado-runtime-static tornado-heap)
install(TARGETS tornado RUNTIME DESTINATION bin)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(program IN LISTS TORNADO_WRAPPERS ITEMS gcc-ar gcc-ranlib llvm-ar llvm-ranlib)
  set(alias ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tornado-${program})
  file(CREATE_LINK tornado ${alias} SYMBOLIC)
  install(FILES ${alias} DESTINATION bin)
endforeach()
