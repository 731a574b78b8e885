add_library(tornado-openacc STATIC Calls.c)
target_compile_options(tornado-openacc PRIVATE -fno-lto -fno-sanitize=all -Wno-unused-parameter)
set_target_properties(tornado-openacc PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
