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
if(NOT llvm_version MATCHES "^19\\.")
  message(FATAL_ERROR "Tornado needs LLVM 19, and ${TORNADO_LLVM_CONFIG} is ${llvm_version}")
endif()
find_library(TORNADO_LLVM_LIBRARY NAMES LLVM LLVM-19 PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(TORNADO_CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.19.1
  PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
set(TORNADO_LLVM_PROGRAMS ${llvm_bindir} PARENT_SCOPE)

add_library(tornado-llvm INTERFACE)
target_include_directories(tornado-llvm SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(tornado-llvm INTERFACE ${TORNADO_LLVM_LIBRARY})

add_subdirectory(Support)
add_subdirectory(Frontend)
add_subdirectory(Analysis)
add_subdirectory(Transforms)
add_subdirectory(CodeGen)
add_subdirectory(Translator)
