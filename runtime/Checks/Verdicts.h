// What a check has to say.
#ifndef TORNADO_RUNTIME_CHECKS_VERDICTS_H
#define TORNADO_RUNTIME_CHECKS_VERDICTS_H

#include "Support/Settings.h"

namespace tornado::runtime {

/// Ends the program.
[[noreturn]] void reportFinding(Checks check, const std::string &message);

/// Warns that those of the checks that are on have not covered something. The same subject and
/// reason are given only once, whatever the detail.
void reportGap(Checks checks, const std::string &subject, const std::string &reason,
               const std::string &detail = "");

} // namespace tornado::runtime

#endif
