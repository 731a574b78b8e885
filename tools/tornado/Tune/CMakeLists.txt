add_library(tornado-tune STATIC
  Child.cpp
  Comparison.cpp
  Config.cpp
  Genes.cpp
  Plot.cpp
  Progress.cpp
  Runner.cpp
  Search.cpp
  State.cpp
  Surroundings.cpp
  Survey.cpp
  Tune.cpp
  Verdict.cpp)
target_include_directories(tornado-tune PUBLIC ..)
target_link_libraries(tornado-tune PRIVATE
  tornado-report tornado-driver tornado-devices nlohmann_json::nlohmann_json)
