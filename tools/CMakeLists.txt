set(TORNADO_WRAPPERS cc c++ gcc g++ clang clang++)

add_subdirectory(tornado)

if(TORNADO_BUILD_TRANSLATOR)
  add_subdirectory(tornado-translator)
endif()

add_subdirectory(package)
