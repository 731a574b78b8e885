# Makes FILE available to TARGET's sources as a string literal, by `#include "FILE.inc"`.
function(tornado_embed_text target file)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(Bundle)
add_subdirectory(Driver)

if(NOT TORNADO_BUILD_TRANSLATOR)
  return()
endif()

include(FindLlvm.cmake)
foreach(fact IN ITEMS version includedir libdir bindir)
  execute_process(COMMAND ${TORNADO_LLVM_CONFIG} --${fact} OUTPUT_VARIABLE llvm_${fact}
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
string(REGEX MATCH "^[0-9]+" llvm_major ${llvm_version})
if(NOT llvm_major IN_LIST tornado_llvm_versions)
  message(FATAL_ERROR
    "Tornado needs LLVM ${tornado_llvm_choice}, and ${TORNADO_LLVM_CONFIG} is ${llvm_version}")
endif()
find_library(TORNADO_LLVM_LIBRARY NAMES LLVM LLVM-${llvm_major}
  PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(TORNADO_CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.${llvm_major}.1
  PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
set(TORNADO_LLVM_PROGRAMS ${llvm_bindir} PARENT_SCOPE)
set(TORNADO_LLVM_MAJOR ${llvm_major} PARENT_SCOPE)

add_library(tornado-llvm INTERFACE)
target_include_directories(tornado-llvm SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(tornado-llvm INTERFACE ${TORNADO_LLVM_LIBRARY})
# The oldest version lacks the replacements for some of what the others deprecate, such as BranchInst.
list(GET tornado_llvm_versions 0 oldest)
if(llvm_major GREATER oldest)
  target_compile_options(tornado-llvm INTERFACE -Wno-deprecated-declarations)
endif()

add_subdirectory(Support)
add_subdirectory(Frontend)
add_subdirectory(Analysis)
add_subdirectory(Transforms)
add_subdirectory(CodeGen)
add_subdirectory(Translator)
