target_sources(tornado-runtime-objects PRIVATE
  Blas.cpp
  Call.cpp
  Choice.cpp
  Fftw.cpp
  Operands.cpp)

add_subdirectory(Wrappers)
