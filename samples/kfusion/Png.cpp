#include "Png.h"

#include <png.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

namespace kfusion {
namespace {

/// libpng's simple reader would apply a file's gamma to the depths, so this uses the full one.
class DepthReader {
public:
  DepthReader() = default;
  DepthReader(const DepthReader &) = delete;
  ~DepthReader() { png_destroy_read_struct(&png, &info, nullptr); }

  /// On an error libpng jumps back here, so nothing in this function may have a destructor.
  bool read(std::FILE *file, Frame &frame) {
    if (!info || setjmp(png_jmpbuf(png)))
      return false;
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    if (png_get_image_width(png, info) != sensorWidth ||
        png_get_image_height(png, info) != sensorHeight || png_get_bit_depth(png, info) != 16 ||
        png_get_color_type(png, info) != PNG_COLOR_TYPE_GRAY)
      png_error(png, "a depth image has 640 by 480 grey pixels of 16 bits");
    const png_bytep *rows = png_get_rows(png, info);
    for (int y = 0; y < sensorHeight; ++y)
      for (int x = 0; x < sensorWidth; ++x)
        frame(x, y) = png_get_uint_16(rows[y] + 2 * x);
    return true;
  }

  std::string problem = "there is not enough memory";

private:
  static void fail(png_structp png, const char *message) {
    static_cast<DepthReader *>(png_get_error_ptr(png))->problem = message;
    png_longjmp(png, 1);
  }

  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, nullptr);
  png_infop info = png_create_info_struct(png);
};

struct FileCloser {
  void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

} // namespace

void readPng(const std::filesystem::path &path, Frame &frame) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file)
    throw std::runtime_error("cannot read " + path.string() + ": " + std::strerror(errno));
  if (DepthReader reader; !reader.read(file.get(), frame))
    throw std::runtime_error("cannot read " + path.string() + ": " + reader.problem);
}

void writePng(const std::filesystem::path &path, const Image<uchar4> &picture) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width();
  image.height = picture.height();
  image.format = PNG_FORMAT_RGBA;
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file || !png_image_write_to_stdio(&image, file.get(), 0, picture.data(), 0, nullptr) ||
      std::fflush(file.get()) != 0)
    throw std::runtime_error("cannot write " + path.string() + ": " + std::strerror(errno));
}

} // namespace kfusion
