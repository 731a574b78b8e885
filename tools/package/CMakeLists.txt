# Both packages find the prefix from their own place, so the same files serve the build tree and an
# installed prefix, wherever that is moved.
include(CMakePackageConfigHelpers)

list(TRANSFORM TORNADO_WRAPPED_SYMBOLS PREPEND --wrap= OUTPUT_VARIABLE heap_options)
# The compiler's own static libraries come last on the link line, and their calls are wrapped too.
list(APPEND heap_options --undefined=__wrap_malloc)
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

install(TARGETS tornado-runtime tornado-runtime-static tornado-heap tornado-blocks
  LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES ${public_headers} DESTINATION include/tornado)
install(DIRECTORY ${cmake_folder} DESTINATION lib/cmake)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/tornado.pc DESTINATION lib/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/tornado)
