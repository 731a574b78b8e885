// The last line of `--tornado-report`.
#ifndef TORNADO_SUPPORT_LOOPCOUNT_H
#define TORNADO_SUPPORT_LOOPCOUNT_H

#include <string>

namespace tornado {

/// Each instantiation of a template's loop counts.
struct LoopCount {
  unsigned all = 0, withKernels = 0, waitingForLink = 0;

  /// `where` is a source file or a linked program.
  std::string describe(const std::string &where) const {
    std::string text = std::to_string(withKernels) + " of " + std::to_string(all) +
                       " loops have kernels in '" + where + "'";
    if (waitingForLink)
      text += ", and the link will try " + std::to_string(waitingForLink) + " more";
    return text;
  }
};

} // namespace tornado

#endif
