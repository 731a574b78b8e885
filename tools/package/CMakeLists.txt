# Both packages find the prefix from their own place, so the same files serve the build tree and an
# installed prefix, wherever that is moved.
include(CMakePackageConfigHelpers)

list(TRANSFORM TORNADO_WRAPPED_SYMBOLS PREPEND --wrap= OUTPUT_VARIABLE heap_options)
# The compiler's own static libraries come last on the link line, and their calls are wrapped too.
list(APPEND heap_options --undefined=__wrap_exit)
list(JOIN heap_options , TORNADO_HEAP_OPTIONS)

set(cmake_folder ${PROJECT_BINARY_DIR}/lib/cmake/Tornado)
configure_file(TornadoConfig.cmake.in ${cmake_folder}/TornadoConfig.cmake @ONLY)
write_basic_package_version_file(${cmake_folder}/TornadoConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
configure_file(tornado.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/tornado.pc @ONLY)

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tornado/*.h)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/tornado)
foreach(header IN LISTS public_headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/tornado/ COPYONLY)
endforeach()
file(GLOB algorithm_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tornado/stdpar/*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/tornado/stdpar)
foreach(header IN LISTS algorithm_headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/tornado/stdpar/ COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/include/tornado/openacc/openacc.h
  ${PROJECT_BINARY_DIR}/include/tornado/openacc/openacc.h COPYONLY)
foreach(header IN ITEMS for-ccache.h for-editors.h)
  configure_file(${header} ${PROJECT_BINARY_DIR}/share/tornado/${header} COPYONLY)
endforeach()

# The samples, and a project that has fetched this one, use the package of the build tree.
include(${cmake_folder}/TornadoConfig.cmake)
set_target_properties(Tornado::tornado Tornado::heap Tornado::runtime Tornado::runtime-static
  PROPERTIES IMPORTED_GLOBAL TRUE)
add_dependencies(Tornado::runtime tornado-runtime tornado-heap)
add_dependencies(Tornado::runtime-static tornado-runtime-static tornado-heap)
add_dependencies(Tornado::tornado tornado)
if(TORNADO_BUILD_TRANSLATOR)
  add_dependencies(Tornado::tornado tornado-translator)
endif()

install(TARGETS tornado-runtime tornado-runtime-static tornado-heap tornado-blocks tornado-openacc
  LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT development
  ARCHIVE DESTINATION lib COMPONENT development)
install(FILES ${public_headers} DESTINATION include/tornado COMPONENT development)
install(FILES ${algorithm_headers} DESTINATION include/tornado/stdpar COMPONENT development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tornado/openacc DESTINATION include/tornado
  COMPONENT development)
install(DIRECTORY ${cmake_folder} DESTINATION lib/cmake COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/tornado.pc DESTINATION lib/pkgconfig
  COMPONENT development)

set(manual_folder ${PROJECT_BINARY_DIR}/share/man)
configure_file(man/tornado.1.in ${manual_folder}/man1/tornado.1 @ONLY)
configure_file(man/tornado-cc.1.in ${manual_folder}/man1/tornado-cc.1 @ONLY)
configure_file(man/tornado.7.in ${manual_folder}/man7/tornado.7 @ONLY)
set(completion_folder ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
configure_file(completion.sh ${completion_folder}/tornado COPYONLY)
foreach(compiler IN LISTS TORNADO_WRAPPERS)
  file(CREATE_LINK tornado ${completion_folder}/tornado-${compiler} SYMBOLIC)
  if(NOT compiler STREQUAL cc)
    file(CREATE_LINK tornado-cc.1 ${manual_folder}/man1/tornado-${compiler}.1 SYMBOLIC)
  endif()
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)

set(license ${PROJECT_SOURCE_DIR}/LICENSE)
install(FILES ${license} ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/tornado)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/tornado)
install(FILES ${license} DESTINATION share/doc/libtornado1 COMPONENT runtime)
install(FILES ${license} DESTINATION share/doc/libtornado-dev COMPONENT development)
