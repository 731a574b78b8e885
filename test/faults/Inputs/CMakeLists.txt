add_library(faulty-opencl MODULE Failures.cpp Layer.cpp Poses.cpp Sources.cpp)
target_include_directories(faulty-opencl SYSTEM PRIVATE ${TORNADO_OPENCL_INCLUDE_DIR})

add_library(faulty-disk MODULE Disk.cpp)
target_link_libraries(faulty-disk PRIVATE ${CMAKE_DL_LIBS})

set_target_properties(faulty-opencl faulty-disk PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/faults)
# Like a real driver, they load into any program.
foreach(target IN ITEMS faulty-opencl faulty-disk)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
endforeach()
