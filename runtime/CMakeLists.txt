find_package(Threads REQUIRED)
# Only the headers: the ICD loader is opened at run time, and the others are compiled in.
find_path(TORNADO_OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_path(TORNADO_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TORNADO_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(TORNADO_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(TORNADO_RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED)

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_subdirectory(Heap)

add_library(tornado-runtime-options INTERFACE)
target_include_directories(tornado-runtime-options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tornado-runtime-options SYSTEM INTERFACE
  ${TORNADO_OPENCL_INCLUDE_DIR} ${TORNADO_XXHASH_INCLUDE_DIR})
target_link_libraries(tornado-runtime-options INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(close_range unistd.h TORNADO_HAS_CLOSE_RANGE)
if(NOT TORNADO_HAS_CLOSE_RANGE)
  target_compile_options(tornado-runtime-options INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_SOURCE_DIR}/Support/OldGlibc/Undeclared.h>)
endif()

# Each layer may include only those before it, which test/runtime/layers.test checks.
set(core
  Support Device Host Footprint Residency Mapping Placement Planning Execution Launch Guards)
set(features
  Slices Libraries HandWritten Checks Kernels Blocks OpenClTasks Tasks Features)

set(objects $<TARGET_OBJECTS:tornado-bundle>)
foreach(folder IN LISTS core features)
  string(TOLOWER tornado-runtime-${folder} layer)
  add_library(${layer} OBJECT)
  target_link_libraries(${layer} PRIVATE tornado-runtime-options)
  add_subdirectory(${folder})
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
  set_property(GLOBAL APPEND PROPERTY TORNADO_RUNTIME_LAYERS ${layer})
endforeach()

add_library(tornado-devices STATIC
  $<TARGET_OBJECTS:tornado-runtime-support> $<TARGET_OBJECTS:tornado-runtime-device>)
target_link_libraries(tornado-devices PUBLIC tornado-runtime-options)

add_library(tornado-runtime SHARED ${objects})
target_link_libraries(tornado-runtime PRIVATE tornado-runtime-options)
# The library is never unloaded, because the driver's threads and the exit handlers outlive dlclose.
# It imports no operator new, because gold would wrap that in a C program and then miss libstdc++.
# Binding a symbol at its first call would take kilobytes of a stack that may be small.
# It can be run too, as a process that builds kernels.
# Only sanitizers need to see its calls of the C++ library.
if(NOT TORNADO_SANITIZERS)
  target_link_options(tornado-runtime PRIVATE -static-libstdc++)
endif()
target_link_options(tornado-runtime PRIVATE
  LINKER:-z,nodelete LINKER:-z,now LINKER:--entry=runTornadoBuilder
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Support/Exports.map)
set_target_properties(tornado-runtime PROPERTIES
  OUTPUT_NAME tornado VERSION 1.0.0 SOVERSION 1
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Support/Exports.map)
# The driver looks for the wrappers of library calls beside the runtime.
add_dependencies(tornado-runtime tornado-blocks tornado-openacc)

add_library(tornado-runtime-static STATIC ${objects})
target_link_libraries(tornado-runtime-static PUBLIC tornado-runtime-options)
set_target_properties(tornado-runtime-static PROPERTIES OUTPUT_NAME tornado)

# Sanitizers have to see the calls of the C library.
if(NOT TORNADO_SANITIZERS)
  add_subdirectory(Support/OldGlibc)
  tornado_suit_old_glibc(tornado-runtime tornado-runtime-static)
endif()

# Programs in this tree that link the runtime get their heap tracked, as the driver arranges for
# users' programs.
list(TRANSFORM TORNADO_WRAPPED_SYMBOLS PREPEND LINKER:--wrap= OUTPUT_VARIABLE wrap_options)
target_link_options(tornado-runtime-static INTERFACE ${wrap_options})
target_link_libraries(tornado-runtime-static INTERFACE $<BUILD_INTERFACE:tornado-heap>)
