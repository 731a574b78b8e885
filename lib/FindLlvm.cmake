# Sets TORNADO_LLVM_CONFIG to the llvm-config of LLVM 19, unless the user has. A machine often has
# several versions, so each candidate is asked for its own.
function(tornado_find_llvm_config)
  string(REPLACE : ";" path "$ENV{PATH}")
  string(REPLACE : ";" prefixes "$ENV{CMAKE_PREFIX_PATH}")
  list(PREPEND prefixes ${LLVM_ROOT} $ENV{LLVM_ROOT} ${CMAKE_PREFIX_PATH})
  list(TRANSFORM prefixes APPEND /bin)
  # Where Debian, Fedora, Arch and Gentoo keep a version that is not their default.
  set(usual /usr/lib/llvm-19/bin /usr/lib64/llvm19/bin /usr/lib/llvm19/bin /usr/lib/llvm/19/bin)

  set(others)
  foreach(folder IN LISTS prefixes path usual)
    foreach(name IN ITEMS llvm-config-19 llvm-config19 llvm-config)
      if(NOT EXISTS "${folder}/${name}")
        continue()
      endif()
      execute_process(COMMAND "${folder}/${name}" --version OUTPUT_VARIABLE version
        OUTPUT_STRIP_TRAILING_WHITESPACE)
      if(version MATCHES "^19\\.")
        set(TORNADO_LLVM_CONFIG "${folder}/${name}" CACHE FILEPATH "LLVM 19's llvm-config" FORCE)
        return()
      endif()
      string(APPEND others " ${folder}/${name} is ${version}.")
    endforeach()
  endforeach()
  message(FATAL_ERROR "LLVM 19 is missing.${others} Run scripts/setup, or name its prefix with "
    "-DLLVM_ROOT=FOLDER. -DTORNADO_BUILD_TRANSLATOR=OFF builds the runtime without it.")
endfunction()

if(NOT TORNADO_LLVM_CONFIG)
  tornado_find_llvm_config()
endif()
