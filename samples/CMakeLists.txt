# Builds samples into build/samples/ with the Tornado of this tree, through the package that users
# get. The others are single files or projects of their own: see docs/samples.md.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/samples)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/samples)
# Editors and the linter see the sources without Tornado.
add_compile_options(-Wno-unknown-pragmas)

# A user's project needs only tornado_enable. Here, a new translator also builds them again.
function(offload_sample target)
  tornado_enable(${target} STRICT)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES
    OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/libexec/tornado/tornado-translator)
endfunction()

add_subdirectory(benchmarks)
add_subdirectory(callers)
add_subdirectory(halo)
add_subdirectory(kfusion)
add_subdirectory(ray-tracer)
add_subdirectory(trace-transform)
