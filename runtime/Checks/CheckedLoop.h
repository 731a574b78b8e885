#ifndef TORNADO_RUNTIME_CHECKS_CHECKEDLOOP_H
#define TORNADO_RUNTIME_CHECKS_CHECKEDLOOP_H

#include "Launch/Units.h"
#include "tornado/Bundle/CheckData.h"

namespace tornado::runtime {

/// What the checks know of a loop. It is made at first use and kept for ever.
class CheckedLoop {
public:
  /// Throws bundle::FormatError.
  static const CheckedLoop &of(const LoadedLoop &loaded);

  explicit CheckedLoop(const bundle::Loop &loop);
  CheckedLoop(const CheckedLoop &) = delete;
  CheckedLoop &operator=(const CheckedLoop &) = delete;

  /// `file:line`.
  std::string placeOf(Index access) const;
  /// As in `a[7]`, for a distance in bytes from the array's base.
  std::string elementAt(Index array, std::int64_t offset) const;

  const bundle::CheckData data;
  /// The loop, with the tracer as its kernel.
  const bundle::Loop traced;
  const LoopModel model;
};

std::string elementName(const std::string &array, unsigned elementSize, std::int64_t offset);

} // namespace tornado::runtime

#endif
