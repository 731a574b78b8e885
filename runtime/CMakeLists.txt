find_package(Threads REQUIRED)
# Only the headers: the ICD loader is opened at run time, and xxHash is compiled in.
find_path(TORNADO_OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_path(TORNADO_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TORNADO_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_subdirectory(Heap)

add_library(tornado-runtime-options INTERFACE)
target_include_directories(tornado-runtime-options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tornado-runtime-options SYSTEM INTERFACE
  ${TORNADO_OPENCL_INCLUDE_DIR} ${TORNADO_XXHASH_INCLUDE_DIR})
target_link_libraries(tornado-runtime-options INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

add_library(tornado-device-objects OBJECT)
add_subdirectory(Device)
add_subdirectory(Support)
target_link_libraries(tornado-device-objects PRIVATE tornado-runtime-options)
target_include_directories(tornado-device-objects SYSTEM PRIVATE ${TORNADO_TOML_INCLUDE_DIR})

add_library(tornado-devices STATIC $<TARGET_OBJECTS:tornado-device-objects>)
target_link_libraries(tornado-devices PUBLIC tornado-runtime-options)

add_library(tornado-runtime-objects OBJECT)
add_subdirectory(Host)
add_subdirectory(Footprint)
add_subdirectory(Residency)
add_subdirectory(Mapping)
add_subdirectory(Placement)
add_subdirectory(Libraries)
add_subdirectory(HandWritten)
add_subdirectory(Launch)
add_subdirectory(Checks)
add_subdirectory(Guards)
add_subdirectory(Kernels)
add_subdirectory(Blocks)
add_subdirectory(OpenClTasks)
add_subdirectory(Tasks)
target_link_libraries(tornado-runtime-objects PRIVATE tornado-runtime-options)

set(objects
  $<TARGET_OBJECTS:tornado-runtime-objects>
  $<TARGET_OBJECTS:tornado-device-objects>
  $<TARGET_OBJECTS:tornado-bundle>)

add_library(tornado-runtime SHARED ${objects})
target_link_libraries(tornado-runtime PRIVATE tornado-runtime-options)
# The library is never unloaded, because the driver's threads and the exit handlers outlive dlclose.
# It imports no operator new, because gold would wrap that in a C program and then miss libstdc++.
# Binding a symbol at its first call would take kilobytes of a stack that may be small.
# Only sanitizers need to see its calls of the C++ library.
if(NOT TORNADO_SANITIZERS)
  target_link_options(tornado-runtime PRIVATE -static-libstdc++)
endif()
target_link_options(tornado-runtime PRIVATE
  LINKER:-z,nodelete LINKER:-z,now
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Support/Exports.map)
set_target_properties(tornado-runtime PROPERTIES
  OUTPUT_NAME tornado VERSION ${PROJECT_VERSION} SOVERSION 0
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Support/Exports.map)
# The driver looks for the wrappers of library calls beside the runtime.
add_dependencies(tornado-runtime tornado-blocks)

add_library(tornado-runtime-static STATIC ${objects})
target_link_libraries(tornado-runtime-static PUBLIC tornado-runtime-options)
set_target_properties(tornado-runtime-static PROPERTIES OUTPUT_NAME tornado)

# Programs in this tree that link the runtime get their heap tracked, as the driver arranges for
# users' programs.
list(TRANSFORM TORNADO_WRAPPED_SYMBOLS PREPEND LINKER:--wrap= OUTPUT_VARIABLE wrap_options)
target_link_options(tornado-runtime-static INTERFACE ${wrap_options})
target_link_libraries(tornado-runtime-static INTERFACE $<BUILD_INTERFACE:tornado-heap>)
