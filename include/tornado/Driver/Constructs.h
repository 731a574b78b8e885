// Finds the parallel constructs of a source in its preprocessed text. That needs no translator, so
// it also serves for the files that the translator skips or fails on.
#ifndef TORNADO_DRIVER_CONSTRUCTS_H
#define TORNADO_DRIVER_CONSTRUCTS_H

#include <string>
#include <string_view>
#include <vector>

namespace tornado::driver {

struct Construct {
  enum class Kind { Mark, MisspeltMark, OpenMp, OpenAcc, Algorithm, LibraryCall };
  Kind kind;
  std::string file;
  unsigned line;
  /// As a message would quote it, such as `omp parallel for`.
  std::string spelling;
};

/// A directive on a loop that Tornado's own pragma marks too is left out.
std::vector<Construct> findConstructs(std::string_view preprocessed);

} // namespace tornado::driver

#endif
