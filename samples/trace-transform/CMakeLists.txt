add_executable(trace-transform Picture.cpp Reference.cpp Transform.cpp main.cpp)
offload_sample(trace-transform)
