find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(tools tornado-tune tornado-driver)
if(TORNADO_SANITIZERS)
  list(FILTER sources EXCLUDE REGEX "/unit/(Driver|Tune)/")
  set(tools)
  set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
endif()
add_executable(unit-tests ${sources})
target_include_directories(unit-tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
set_source_files_properties(Runtime/SupportTest.cpp PROPERTIES
  COMPILE_DEFINITIONS TORNADO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit-tests PRIVATE
  Catch2::Catch2 ${tools} tornado-bundle tornado-runtime-static)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(cache ${PROJECT_BINARY_DIR}/test/cache)
add_test(NAME unit COMMAND unit-tests)
set_tests_properties(unit PROPERTIES ENVIRONMENT
  "TORNADO_CACHE_DIR=${cache}/tornado;POCL_CACHE_DIR=${cache}/pocl")
