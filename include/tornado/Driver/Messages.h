#ifndef TORNADO_DRIVER_MESSAGES_H
#define TORNADO_DRIVER_MESSAGES_H

#include <stdexcept>
#include <string_view>

namespace tornado::driver {

/// A reason to stop that the user can act on. `main` prints it and exits with status 1.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

void printError(std::string_view message);
void printWarning(std::string_view message);
void printNote(std::string_view message);

/// Whether standard error is a terminal that shows colours.
bool terminalShowsColor();

} // namespace tornado::driver

#endif
