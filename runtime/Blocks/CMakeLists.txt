target_sources(${layer} PRIVATE
  Blas.cpp
  Call.cpp
  Choice.cpp
  Fftw.cpp
  Operands.cpp)

add_subdirectory(Wrappers)
add_subdirectory(OpenAcc)
