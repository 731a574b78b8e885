// What a kernel's iterations would have printed.
#ifndef TORNADO_RUNTIME_EXECUTION_OUTPUTLOG_H
#define TORNADO_RUNTIME_EXECUTION_OUTPUTLOG_H

#include "tornado/Bundle/Bundle.h"

#include <span>

namespace tornado::runtime {

class OutputLog {
public:
  OutputLog() = default;
  /// Throws Fallback if one of its calls cannot be made.
  OutputLog(const bundle::Kernel &kernel, std::span<const std::uint64_t> words);

  bool empty() const { return calls.empty(); }
  /// Makes the calls in the order of their iterations.
  void replay() const;

private:
  struct Call {
    /// Its iteration's stamp, and its place in the log.
    std::pair<std::uint64_t, std::size_t> rank;
    std::uint64_t function = 0;
    std::array<std::uint64_t, bundle::Output::mostIntegers> integers{};
    std::array<double, bundle::Output::mostReals> reals{};
  };

  std::vector<Call> calls;
};

} // namespace tornado::runtime

#endif
