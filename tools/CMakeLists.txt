add_subdirectory(tornado)
add_subdirectory(package)
