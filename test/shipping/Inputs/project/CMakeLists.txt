# A user's project. With TORNADO_URL it fetches Tornado, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.20)
project(User C)

if(TORNADO_URL)
  include(FetchContent)
  FetchContent_Declare(Tornado GIT_REPOSITORY ${TORNADO_URL} GIT_TAG ${TORNADO_COMMIT})
  FetchContent_MakeAvailable(Tornado)
else()
  find_package(Tornado REQUIRED)
endif()

add_executable(squares squares.c)
tornado_enable(squares STRICT)
