#include "tornado/Driver/Messages.h"

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Words.h"

#include <string>
#include <unistd.h>

namespace tornado::driver {

// One write for each message keeps the lines of a parallel build apart.
static void print(std::string_view severity, std::string_view message) {
  writeAll(STDERR_FILENO, "tornado: " + std::string(severity) + ": " + std::string(message) + "\n");
}

void printError(std::string_view message) { print("error", message); }
void printWarning(std::string_view message) { print("warning", message); }
void printNote(std::string_view message) { print("note", message); }

bool terminalShowsColor() {
  const std::string terminal = environmentValue("TERM");
  return isatty(STDERR_FILENO) && !terminal.empty() && terminal != "dumb" &&
         environmentValue("NO_COLOR").empty();
}

} // namespace tornado::driver
