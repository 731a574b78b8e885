# CPack runs this before it packs. It gives the tarball all that the translator needs beyond the C
# library, so that it works where there is no LLVM. The Debian packages depend on Debian's instead.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()
set(carried "${CPACK_TEMPORARY_DIRECTORY}/libexec/tornado/llvm")
file(MAKE_DIRECTORY "${carried}/lib" "${carried}/licenses")

execute_process(COMMAND "${CPACK_TORNADO_TRANSLATOR}" --version OUTPUT_VARIABLE description
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^LLVM ([0-9]+).* headers in (.*)$" description "${description}")
file(REAL_PATH "${CMAKE_MATCH_2}/include" headers)
file(COPY "${headers}/" DESTINATION "${carried}/lib/clang/${CMAKE_MATCH_1}/include")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${CPACK_TORNADO_TRANSLATOR}"
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX twice
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
# Debian has links to LLVM's libraries in two folders.
foreach(name IN LISTS twice_FILENAMES)
  list(GET twice_${name} 0 library)
  list(APPEND libraries "${library}")
endforeach()

find_program(dpkg_query dpkg-query)
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  file(REAL_PATH "${library}" file)
  configure_file("${file}" "${carried}/lib/${name}" COPYONLY)

  # Each library's licence has to travel with it.
  get_filename_component(file_name "${file}" NAME)
  set(owner)
  if(dpkg_query)
    execute_process(COMMAND "${dpkg_query}" --search "*/${file_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:,]+" owner "${owner}")
  endif()
  if(EXISTS "/usr/share/doc/${owner}/copyright")
    configure_file("/usr/share/doc/${owner}/copyright" "${carried}/licenses/${name}.txt" COPYONLY)
  else()
    message(WARNING "The tarball lacks the licence of ${name}; add it before you pass the tarball on")
  endif()
endforeach()
