add_subdirectory(Bundle)
add_subdirectory(Driver)
