cmake_minimum_required(VERSION 3.20)
project(Tornado VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Runs marked C and C++ loops on OpenCL devices")

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_top_level)

option(TORNADO_BUILD_TRANSLATOR "Build the translator, the only part that needs LLVM" ON)
option(TORNADO_BUILD_SAMPLES "Build the samples, which need the translator" ${is_top_level})
option(TORNADO_BUILD_TESTS "Build the tests" OFF)
option(TORNADO_WERROR "Treat compiler warnings as errors" OFF)
option(TORNADO_BUILD_FUZZERS "With the tests and sanitizers, build libFuzzer's targets" OFF)
set(TORNADO_SANITIZERS "" CACHE STRING "Clang's sanitizers, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(is_top_level)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  else()
    # The build type belongs to the project that has fetched this one.
    add_compile_options(-O2)
    add_compile_definitions(NDEBUG)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the layout of an installed prefix, so programs find each other the same way
# in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# What is installed goes into this Debian package, unless it names another.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME compiler)

add_compile_options(-Wall -Wextra $<$<BOOL:${TORNADO_WERROR}>:-Werror>)
add_compile_definitions(TORNADO_VERSION="${PROJECT_VERSION}")
include_directories(include)
if(TORNADO_SANITIZERS)
  include(test/Sanitizers.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(runtime)
add_subdirectory(tools)

if(TORNADO_BUILD_SAMPLES AND TORNADO_BUILD_TRANSLATOR)
  # The objects go elsewhere, because programs in samples/ have the names of their folders.
  add_subdirectory(samples sample-objects)
endif()

if(is_top_level)
  include(tools/package/Packages.cmake)
endif()

if(TORNADO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
