target_sources(${layer} PRIVATE
  ClfftPlans.cpp
  Contest.cpp
  Contests.cpp
  Layout.cpp
  LibraryVariant.cpp
  Product.cpp
  SharedLibrary.cpp
  Transform.cpp)
