add_subdirectory(tornado)
