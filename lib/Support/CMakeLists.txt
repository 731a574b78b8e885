add_library(tornado-support STATIC Diagnostic.cpp Faults.cpp Refusal.cpp Text.cpp)
