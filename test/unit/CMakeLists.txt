find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/unit/(Main.cpp|Passes/|Choosers/)")
set(tools tornado-tune tornado-driver)
if(TORNADO_SANITIZERS)
  list(FILTER sources EXCLUDE REGEX "/unit/(Driver|Tune)/")
  set(tools)
  set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
endif()
add_library(unit-main OBJECT Main.cpp)
target_link_libraries(unit-main PUBLIC Catch2::Catch2)

add_executable(unit-tests ${sources})
target_include_directories(unit-tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
set_source_files_properties(Runtime/SupportTest.cpp PROPERTIES
  COMPILE_DEFINITIONS TORNADO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit-tests PRIVATE
  unit-main ${tools} tornado-bundle tornado-runtime-static)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  UNITY_BUILD_MODE GROUP)
# File-local names differ only within a folder.
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

set(cache ${PROJECT_BINARY_DIR}/test/cache)
add_test(NAME unit COMMAND unit-tests)
set_tests_properties(unit PROPERTIES ENVIRONMENT
  "TORNADO_CACHE_DIR=${cache}/tornado;POCL_CACHE_DIR=${cache}/pocl")

# These link LLVM, of which PoCL would bring another version into the program above.
if(TORNADO_BUILD_TRANSLATOR AND NOT TORNADO_SANITIZERS)
  file(GLOB sources CONFIGURE_DEPENDS Passes/*.cpp Choosers/*.cpp)
  add_executable(loop-tests ${sources})
  target_include_directories(loop-tests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  # They take far longer to optimise than to run.
  target_compile_options(loop-tests PRIVATE -O0)
  target_link_libraries(loop-tests PRIVATE
    unit-main tornado-translation tornado-llvm tornado-runtime-static)
  set_target_properties(loop-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit-loops COMMAND loop-tests)
endif()
