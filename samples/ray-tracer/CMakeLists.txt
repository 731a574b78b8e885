add_executable(ray-tracer main.cpp)
target_compile_features(ray-tracer PRIVATE cxx_std_17)
offload_sample(ray-tracer)
