add_library(tornado-support STATIC Diagnostic.cpp Faults.cpp OutputFunctions.cpp Refusal.cpp Text.cpp)
