add_subdirectory(unit)
add_subdirectory(faults/Inputs)
if(TORNADO_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(TORNADO_FILECHECK FileCheck HINTS ${TORNADO_LLVM_PROGRAMS} /usr/lib/llvm-19/bin REQUIRED)
file(REAL_PATH ${TORNADO_FILECHECK} filecheck)
get_filename_component(TORNADO_LLVM_TOOLS ${filecheck} DIRECTORY)
find_file(TORNADO_LIT NAMES lit.py lit llvm-lit
  HINTS ${TORNADO_LLVM_TOOLS}/../build/utils/lit ${TORNADO_LLVM_TOOLS} REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND Python3::Interpreter ${TORNADO_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME remote COMMAND ${PROJECT_SOURCE_DIR}/scripts/remote-demo)
set(cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
# A race in PoCL-Remote's client shows when the cores are overloaded.
set_tests_properties(remote PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
  "TORNADO_BUILD=${PROJECT_BINARY_DIR};TORNADO_CACHE_DIR=${cache}/tornado;POCL_CACHE_DIR=${cache}/pocl")

# Compares the programs in the given folders of cases/ with their plain builds.
function(add_cases name)
  cmake_parse_arguments(PARSE_ARGV 1 cases "" "" "FOLDERS;OPTIONS")
  add_test(NAME ${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run-cases
      --bin ${PROJECT_BINARY_DIR}/bin ${cases_OPTIONS} ${cases_FOLDERS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases)
  # By default PoCL compiles each kernel again for its group's size, which takes a third of the
  # tests' time. The random programs run with that default.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "POCL_CACHE_DIR=${cache}/pocl;POCL_WORK_GROUP_SPECIALIZATION=0")
endfunction()

add_cases(cases-gcc FOLDERS . OPTIONS --host gcc)
add_cases(cases-clang FOLDERS core c cpp fallback adopt language stale OPTIONS --host clang)
add_cases(cases-oclgrind FOLDERS core nests OPTIONS --oclgrind)

# Random programs. Oclgrind builds a kernel some twenty times as fast as PoCL does.
set(difftest Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/difftest
  --bin ${PROJECT_BINARY_DIR}/bin)
add_test(NAME random-oclgrind COMMAND ${difftest} --oclgrind --sanitize 0-59)
add_test(NAME random-pocl COMMAND ${difftest} --host clang 0-4)
