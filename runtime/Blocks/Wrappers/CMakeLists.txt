# Each row is a source, the type's letter, and the start of the functions' names. It makes one
# member of the archive, so a program needs the real functions of those rows only that it calls.
# include/tornado/Support/LibraryCalls.h lists the functions for the compiler and the linker.
set(wrappers
  Gemm:s:cblas_s Gemm:d:cblas_d Gemm:c:cblas_c Gemm:z:cblas_z
  Gemv:s:cblas_s Gemv:d:cblas_d Gemv:c:cblas_c Gemv:z:cblas_z
  Dft:c:fftwf_ Dft:z:fftw_)

add_library(tornado-blocks STATIC LinkOptimises.c)
target_compile_options(tornado-blocks PRIVATE -fno-lto)
foreach(row IN LISTS wrappers)
  string(REPLACE : ";" row ${row})
  list(POP_FRONT row source type prefix)
  set(member tornado-${source}-${type})
  add_library(${member} OBJECT ${source}.c)
  target_compile_definitions(${member} PRIVATE TYPE='${type}' PREFIX=${prefix})
  target_include_directories(${member} PRIVATE ../..)
  # A library's error handler may throw through a wrapper.
  target_compile_options(${member} PRIVATE -fno-lto -fno-sanitize=all -fexceptions)
  set_target_properties(${member} PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
  target_sources(tornado-blocks PRIVATE $<TARGET_OBJECTS:${member}>)
endforeach()
set_target_properties(tornado-blocks PROPERTIES C_VISIBILITY_PRESET hidden)
