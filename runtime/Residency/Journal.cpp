#include "Residency/Journal.h"

#include "Support/Messages.h"
#include "Support/Settings.h"

#include <algorithm>
#include <atomic>

namespace tornado::runtime {

Step logStep(const std::string &text, std::vector<Step> after) {
  static constinit std::atomic<Step> lastStep = 0;
  if (!settings().logPlan)
    return 0;
  std::erase(after, 0);
  std::ranges::sort(after);
  after.erase(std::unique(after.begin(), after.end()), after.end());
  std::string dependences;
  for (Step earlier : after)
    dependences += (dependences.empty() ? " [after #" : " #") + std::to_string(earlier);
  Step step = ++lastStep;
  logLine('#' + std::to_string(step) + ' ' + text + dependences + (after.empty() ? "" : "]"));
  return step;
}

void Copy::add(std::size_t moved, Period took) {
  period = {bytes ? period.start : took.start, period.seconds + took.seconds};
  bytes += moved;
}

Step noteCopy(const Copy &copy, const Cause &cause, std::vector<Step> after) {
  recordCopy({cause.account, copy.device.label, copy.array, copy.isToDevice, copy.bytes, cause.file,
              cause.phrase, cause.line, copy.period});
  if (!settings().logPlan && !settings().logCopies)
    return 0;
  std::string text = "copy " + std::to_string(copy.bytes) + " bytes of '" + copy.array +
                     (copy.isToDevice ? "' to " : "' from ") + copy.device.label + ", as " +
                     cause.phrase + " (" + std::string(cause.file) +
                     (cause.line ? ':' + std::to_string(cause.line) : "") + ')';
  if (!settings().logPlan)
    logLine(text);
  return logStep(text, std::move(after));
}

} // namespace tornado::runtime
