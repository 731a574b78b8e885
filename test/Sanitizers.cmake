# Instruments the whole build with TORNADO_SANITIZERS, for scripts/sanitize and scripts/fuzz.
add_compile_options(-fsanitize=${TORNADO_SANITIZERS} -fno-sanitize-recover=all
  -O1 -gline-tables-only -fno-omit-frame-pointer)
add_link_options(-fsanitize=${TORNADO_SANITIZERS})
if(TORNADO_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Most of the time would go into instrumenting the same templates again, so each folder becomes one
# translation unit, as it does for clang-tidy.
function(tornado_compile_by_folder)
  get_property(layers GLOBAL PROPERTY TORNADO_RUNTIME_LAYERS)
  foreach(target IN LISTS layers ARGN)
    if(NOT TARGET ${target})
      continue()
    endif()
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target}
        PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endforeach()
endfunction()

cmake_language(DEFER CALL tornado_compile_by_folder tornado-driver unit-tests)
