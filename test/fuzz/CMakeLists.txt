if(NOT TORNADO_SANITIZERS)
  message(FATAL_ERROR "TORNADO_BUILD_FUZZERS needs TORNADO_SANITIZERS; scripts/fuzz sets both")
endif()

# The target fuzz-NAME takes its first inputs from seeds/NAME.
function(add_fuzzer name source)
  add_executable(fuzz-${name} ${source})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
endfunction()

add_fuzzer(bundle Bundle.cpp tornado-runtime-static)
add_fuzzer(command-line CommandLine.cpp tornado-driver)
add_fuzzer(history History.cpp tornado-runtime-static)
add_fuzzer(profile Profile.cpp tornado-report tornado-devices)
target_include_directories(fuzz-profile PRIVATE ${PROJECT_SOURCE_DIR}/tools/tornado)
add_fuzzer(settings Settings.cpp tornado-devices)

if(TORNADO_BUILD_TRANSLATOR)
  add_fuzzer(pragma Pragma.cpp tornado-support ${TORNADO_CLANG_LIBRARY} tornado-llvm)
  # Instrumenting the whole frontend would take minutes.
  target_sources(fuzz-pragma PRIVATE ${PROJECT_SOURCE_DIR}/lib/Frontend/Pragma.cpp)
  target_include_directories(fuzz-pragma PRIVATE ${PROJECT_SOURCE_DIR}/lib)
endif()
