add_subdirectory(tornado)
add_subdirectory(package)

if(TORNADO_BUILD_TRANSLATOR)
  add_subdirectory(tornado-translator)
endif()
