// The lines by which preprocessed text says where it comes from.
#ifndef TORNADO_DRIVER_LINEMARKER_H
#define TORNADO_DRIVER_LINEMARKER_H

#include "tornado/Driver/HostView.h"

#include <optional>
#include <string>
#include <string_view>

namespace tornado::driver {

/// `# 12 "name" 1 3`, where 1 enters a file, 2 returns to one, and 3 stands for a system header.
struct LineMarker {
  explicit LineMarker(std::string_view text);

  unsigned line = 0;
  std::optional<std::string> file;
  bool enters = false, returns = false, isSystem = false;
};

/// Clang cannot read system headers that gcc has expanded. For gcc's output, this gives the same
/// text with an `#include` in the place of each. Nothing for any other text.
std::optional<std::string> withIncludesRestored(std::string_view text, const HostView &view);

} // namespace tornado::driver

#endif
