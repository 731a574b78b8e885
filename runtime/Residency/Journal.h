// Tells the profile and the logs what the runtime does with data, and why.
#ifndef TORNADO_RUNTIME_RESIDENCY_JOURNAL_H
#define TORNADO_RUNTIME_RESIDENCY_JOURNAL_H

#include "Device/Device.h"

#include <vector>

namespace tornado::runtime {

/// The place in the program that makes data move.
struct Cause {
  Account account;
  std::string_view file;
  unsigned line = 0;
  /// Such as "the host reads it".
  const char *phrase = "";

  Cause because(const char *other) const { return {account, file, line, other}; }
};

/// The number of a step of the plan, from 1.
using Step = std::uint64_t;

/// Under TORNADO_LOG=plan, prints the step with those that it must follow. Otherwise returns 0.
Step logStep(const std::string &text, std::vector<Step> after = {});

struct Copy {
  const DeviceInfo &device;
  const std::string &array;
  bool isToDevice = false;
  std::uint64_t bytes = 0;
  Period period{};

  void add(std::size_t moved, Period took);
};

Step noteCopy(const Copy &copy, const Cause &cause, std::vector<Step> after);

} // namespace tornado::runtime

#endif
