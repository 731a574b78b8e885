# Lets a runtime that was built on a newer glibc be linked and run with glibc 2.28, which clusters
# and conda's compilers have. test/shipping/old-glibc.test finds what has to be added here.

# What Replacements.c has in place of the C library's newer symbols.
set(replaced __libc_single_threaded arc4random close_range fstat fstat64 fstatat gettid lstat
  pthread_cond_clockwait stat)

add_library(tornado-glibc-replacements OBJECT Replacements.c)
target_compile_options(tornado-glibc-replacements PRIVATE -fno-lto -fexceptions)
set_target_properties(tornado-glibc-replacements PROPERTIES C_VISIBILITY_PRESET hidden)

# These functions are old, but got new versions when they moved into libc or were revised. The link
# finds them first in a stand-in that has no versions, so the runtime asks for none.
function(add_stand_in name version)
  list(TRANSFORM ARGN REPLACE ".+" "void \\0(void) {}\n" OUTPUT_VARIABLE definitions)
  string(JOIN "" definitions ${definitions})
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${definitions}")
  add_library(tornado-stand-in-${name} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  target_compile_options(tornado-stand-in-${name} PRIVATE -w -fno-builtin)
  set_target_properties(tornado-stand-in-${name} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .so.${version} C_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_stand_in(dl 2 dladdr dladdr1 dlerror dlopen dlsym)
add_stand_in(pthread 0 __pthread_register_cancel __pthread_unregister_cancel hypot log2
  pthread_attr_getstack pthread_attr_getstacksize pthread_attr_setstacksize pthread_create
  pthread_detach pthread_getattr_default_np pthread_getattr_np pthread_getspecific pthread_join
  pthread_key_create pthread_key_delete pthread_once pthread_rwlock_rdlock pthread_rwlock_unlock
  pthread_rwlock_wrlock pthread_setattr_default_np pthread_setspecific pthread_sigmask)

# Call it in the folder that defines the two libraries.
function(tornado_suit_old_glibc shared static)
  get_property(replaced TARGET tornado-glibc-replacements PROPERTY REPLACED)
  foreach(library IN ITEMS ${shared} ${static})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:tornado-glibc-replacements>)
  endforeach()

  list(TRANSFORM replaced REPLACE ".+" "LINKER:--defsym=\\0=tornadoOwn_\\0" OUTPUT_VARIABLE aliases)
  target_link_options(${shared} PRIVATE ${aliases})
  # As files and not as targets, so that no run path leads to them.
  add_dependencies(${shared} tornado-stand-in-dl tornado-stand-in-pthread)
  target_link_options(${shared} PRIVATE LINKER:--push-state,--no-as-needed
    $<TARGET_FILE:tornado-stand-in-dl> $<TARGET_FILE:tornado-stand-in-pthread> LINKER:--pop-state)

  # The archive must not define the real names, which are the program's too.
  list(TRANSFORM replaced REPLACE ".+" "--redefine-sym=\\0=tornadoOwn_\\0" OUTPUT_VARIABLE renamings)
  add_custom_command(TARGET ${static} POST_BUILD
    COMMAND ${CMAKE_OBJCOPY} ${renamings} $<TARGET_FILE:${static}> VERBATIM)
endfunction()
set_property(TARGET tornado-glibc-replacements PROPERTY REPLACED ${replaced})
