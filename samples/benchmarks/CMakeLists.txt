# Only the Java Grande kernels, and the helpers that kfusion shares. scripts/bench builds every
# program here, with several compilers.

# The linter takes a folder as one translation unit, which cannot have several programs.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

add_library(benchmark-harness OBJECT harness.c)
target_link_libraries(benchmark-harness PUBLIC m)

find_package(OpenCL QUIET)
if(OpenCL_FOUND)
  add_library(benchmark-device OBJECT opencl/device.c)
  target_link_libraries(benchmark-device PUBLIC OpenCL::OpenCL)
endif()

foreach(program series sparse sor crypt)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE benchmark-harness)
  offload_sample(${program})
endforeach()
