# A project of its own that uses Tornado. With PREFIX as Tornado's build or install folder:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX -DCMAKE_BUILD_TYPE=Release
#   cmake --build build
#   TORNADO_DEVICE=gpu build/image-filter --filter edges photo.png edges.png
cmake_minimum_required(VERSION 3.20)
project(ImageFilter LANGUAGES C)

find_package(PNG REQUIRED)
find_package(Tornado REQUIRED)

add_executable(image-filter filters.c image.c main.c png_file.c pnm_file.c)
target_link_libraries(image-filter PRIVATE PNG::PNG m)

# Without this line the program still builds, and its marked loops run on the host.
tornado_enable(image-filter)
