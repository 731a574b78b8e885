target_sources(tornado-runtime-objects PRIVATE
  ClfftPlans.cpp
  Contest.cpp
  Contests.cpp
  Layout.cpp
  Product.cpp
  SharedLibrary.cpp
  Transform.cpp)
