# Each version makes new forms of IR, so one is listed only once scripts/other-llvm has passed with it.
set(tornado_llvm_versions 19 22 23)
list(JOIN tornado_llvm_versions " or " tornado_llvm_choice)

# Sets TORNADO_LLVM_CONFIG to the llvm-config of one of those. A machine often has several versions, so
# each candidate is asked for its own. The first folder wins, and within a folder the oldest version.
function(tornado_find_llvm_config)
  string(REPLACE : ";" path "$ENV{PATH}")
  string(REPLACE : ";" prefixes "$ENV{CMAKE_PREFIX_PATH}")
  list(PREPEND prefixes ${LLVM_ROOT} $ENV{LLVM_ROOT} ${CMAKE_PREFIX_PATH})
  list(TRANSFORM prefixes APPEND /bin)
  set(names)
  set(usual)
  foreach(major IN LISTS tornado_llvm_versions)
    list(APPEND names llvm-config-${major} llvm-config${major})
    # Where Debian, Fedora, Arch and Gentoo keep a version that is not their default.
    list(APPEND usual /usr/lib/llvm-${major}/bin /usr/lib64/llvm${major}/bin
      /usr/lib/llvm${major}/bin /usr/lib/llvm/${major}/bin)
  endforeach()

  set(others)
  foreach(folder IN LISTS prefixes path usual)
    foreach(name IN LISTS names ITEMS llvm-config)
      set(program "${folder}/${name}")
      if(NOT EXISTS "${program}")
        continue()
      endif()
      execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE version
        OUTPUT_STRIP_TRAILING_WHITESPACE)
      string(REGEX MATCH "^[0-9]+" major "${version}")
      if(major IN_LIST tornado_llvm_versions)
        set(TORNADO_LLVM_CONFIG "${program}" CACHE FILEPATH "LLVM's llvm-config" FORCE)
        return()
      endif()
      string(APPEND others " ${program} is ${version}.")
    endforeach()
  endforeach()
  message(FATAL_ERROR "LLVM ${tornado_llvm_choice} is missing.${others} Run scripts/setup, or name its "
    "prefix with -DLLVM_ROOT=FOLDER. -DTORNADO_BUILD_TRANSLATOR=OFF builds the runtime without it.")
endfunction()

if(NOT TORNADO_LLVM_CONFIG)
  tornado_find_llvm_config()
endif()
