find_package(PNG)
find_package(CLI11 REQUIRED)
if(NOT PNG_FOUND)
  message(WARNING "kfusion is left out, because it needs libpng")
  return()
endif()

add_library(kfusion-common OBJECT
  Dataset.cpp Equations.cpp Png.cpp Room.cpp Tracker.cpp main.cpp)
target_link_libraries(kfusion-common PUBLIC PNG::PNG PRIVATE CLI11::CLI11)

add_executable(kfusion Model.cpp Preprocess.cpp Schedules.cpp Track.cpp)
target_link_libraries(kfusion PRIVATE kfusion-common)
offload_sample(kfusion)

if(TARGET benchmark-device)
  add_executable(kfusion-opencl opencl/ByHand.cpp)
  target_link_libraries(kfusion-opencl PRIVATE kfusion-common benchmark-harness benchmark-device)

  # The program reads its kernels from beside itself.
  file(READ Parameters.h parameters)
  file(READ opencl/kernels.cl kernels)
  file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kfusion-opencl.cl "${parameters}${kernels}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Parameters.h opencl/kernels.cl)
endif()
