add_library(tornado-support STATIC Diagnostic.cpp Refusal.cpp Text.cpp)
