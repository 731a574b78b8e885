# Only the Java Grande kernels. scripts/bench builds every program here, with several compilers.
foreach(program series sparse sor crypt)
  add_executable(${program} ${program}.c harness.c)
  target_link_libraries(${program} PRIVATE m)
  # The linter takes a folder as one translation unit, which cannot have four of main.
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  offload_sample(${program})
endforeach()
