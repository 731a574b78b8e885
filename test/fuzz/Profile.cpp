// The input is a JSON profile, of which `tornado report` makes a page and a trace.
#include "Fuzzer.h"

#include "Report/Page.h"
#include "Report/ProfileReader.h"
#include "Report/Trace.h"

#include <stdexcept>

using namespace tornado::report;

static void fuzz(std::string_view input) {
  tornado::runtime::ProfileData profile;
  try {
    profile = parseProfile(input);
  } catch (const std::invalid_argument &) {
    return;
  }
  formatPage(profile, "input.json");
  formatTrace(profile);
}
