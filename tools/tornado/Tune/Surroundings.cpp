#include "Surroundings.h"

#include "Device/DeviceList.h"
#include "Support/Encoding.h"
#include "Support/PropertyList.h"
#include "tornado/Driver/HostCompiler.h"
#include "tornado/Driver/Messages.h"

#include <cstring>
#include <sstream>

#include <fcntl.h>
#include <unistd.h>

namespace tornado::tune {
namespace {

namespace fs = driver::fs;
using driver::Error;
using runtime::inQuotes;

fs::path resolvedPath(const std::string &path) {
  std::error_code ignored;
  const fs::path absolute = fs::absolute(path, ignored);
  const fs::path canonical = fs::weakly_canonical(absolute, ignored);
  return canonical.empty() ? absolute : canonical;
}

void checkWritable(const std::string &path) {
  std::error_code ignored;
  const fs::path target = resolvedPath(path);
  if (path == "-" || !target.has_filename() ||
      (fs::exists(path, ignored) && !driver::isRegularFile(path)))
    throw Error("cannot write " + inQuotes(path) + ": it is not a regular file");
  if (access((target.parent_path() / ".").c_str(), W_OK) != 0) {
    const char *cause = std::strerror(errno);
    throw Error("cannot write " + inQuotes(path) + ": " + cause);
  }
}

void checkFiles(const Request &request) {
  std::map<fs::path, std::string> uses;
  for (const std::string &word : request.command)
    if (driver::isRegularFile(word))
      uses[resolvedPath(word)] = "a part of the command";
  for (const auto &[path, option] :
       {std::pair(request.input, "--input"), std::pair(request.reference, "--reference")})
    if (!path.empty()) {
      // A pipe would be empty from the second reading on.
      if (!driver::isRegularFile(path))
        throw Error(std::string(option) + ": there is no regular file " + inQuotes(path));
      uses[resolvedPath(path)] = option;
    }
  for (const auto &[path, option] :
       {std::pair(request.output, "--output"), std::pair(request.plot, "--plot"),
        std::pair(request.state, "--state")}) {
    checkWritable(path);
    if (const auto [use, isNew] = uses.emplace(resolvedPath(path), option); !isNew)
      throw Error(inQuotes(path) + " cannot be both " + use->second + " and " + option);
  }
}

void checkEnvironment() {
  const runtime::PropertySet given =
      runtime::parsePropertyList(driver::environmentValue("TORNADO_SET"));
  for (const auto &[qualifier, group] : given.groups())
    for (const auto &[key, setting] : group)
      if (driver::isOneOf(key, {"device", "scheme", "local", "tile", "library"}))
        throw Error("TORNADO_SET sets " + inQuotes(key) +
                    ", which would override the search; leave it out");
  if (!driver::environmentValue("TORNADO_CONFIG").empty())
    driver::printNote("the search ignores TORNADO_CONFIG; put what must hold in TORNADO_SET");
}

std::string fingerprintOfFile(const std::string &path) {
  constexpr std::size_t digits = 16;
  return path.empty() ? "" : fingerprintOf(driver::MappedFile(path).text()).substr(0, digits);
}

/// With the quotes that a shell would need. It is only ever shown and compared.
std::string asTyped(const driver::Words &words) {
  auto isPlain = [](unsigned char c) { return std::isalnum(c) || std::strchr("%+,-./:=@_", c); };
  std::string text;
  for (const std::string &word : words) {
    const char *quote = !word.empty() && std::ranges::all_of(word, isPlain) ? "" : "'";
    text.append(text.empty() ? "" : " ").append(quote);
    for (char c : word)
      text += c == '\'' ? R"('\'')" : std::string(1, c);
    text += quote;
  }
  return text;
}

std::string spelled(double number) {
  std::ostringstream text;
  text << number;
  return text.str();
}

} // namespace

void prepareRequest(Request &request) {
  if (request.command.empty())
    throw Error("no command follows --, as in 'tornado tune -- ./solver 1000'");
  if (request.plot.empty())
    request.plot = fs::path(request.output).replace_extension(".svg");
  if (request.state.empty())
    request.state = fs::path(request.output).replace_extension(".state.json");
  checkFiles(request);
  checkEnvironment();
}

Machine findMachine() {
  const runtime::DeviceChoice preferred = runtime::chooseDevice("auto", "");
  if (!preferred.device)
    throw Error("there is nothing to tune, as " + preferred.whyNone + "; see 'tornado devices'");
  Machine machine = {{}, true};
  for (const runtime::Device *device : runtime::devices()) {
    // Unlike an index, a kind stays right when a driver is added.
    std::string name = std::to_string(device->info().index);
    for (const char *kind : {"gpu", "cpu"})
      if (runtime::chooseDevice(kind, "").device == device)
        name = kind;
    machine.devices.insert(
        device == preferred.device ? machine.devices.begin() : machine.devices.end(), name);
    machine.hasOnlyCpus &= device->info().kind == runtime::DeviceKind::Cpu;
  }
  return machine;
}

Conditions conditionsOf(const Request &request) {
  // The program may follow a launcher, such as mpirun.
  std::string programs;
  for (const std::string &word : request.command)
    programs += fingerprintOfFile(driver::findProgram(word).value_or(""));
  driver::Words devices;
  for (const runtime::Device *device : runtime::devices())
    devices.push_back(device->info().label);

  const ComparisonOptions &comparison = request.comparison;
  Conditions conditions = {{"the command", asTyped(request.command)},
                           {"the folder", fs::current_path()},
                           {"the program's checksum", programs},
                           {"the list of devices", asTyped(devices)},
                           {"the checksum of --input", fingerprintOfFile(request.input)},
                           {"the checksum of --reference", fingerprintOfFile(request.reference)},
                           {"--ignore", asTyped(comparison.ignored)},
                           {"--time-from", comparison.timeFrom.value_or("")},
                           {"--tolerance", spelled(comparison.tolerance)},
                           {"--absolute-tolerance", spelled(comparison.absoluteTolerance)}};
  for (const char *name :
       {"TORNADO_DEVICE", "TORNADO_REQUIRE_DEVICE", "TORNADO_SET", "TORNADO_ZERO_COPY"})
    conditions[name] = driver::environmentValue(name);
  for (auto &[name, value] : conditions)
    value = runtime::printable(value);
  return conditions;
}

void replaceFile(const std::string &path, std::string_view text) {
  const std::string target = resolvedPath(path);
  const std::string draft = target + ".new" + std::to_string(getpid());
  const driver::Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && driver::writeAll(file.get(), text) && fsync(file.get()) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0)
    return;
  const std::string cause = std::strerror(errno);
  if (file)
    unlink(draft.c_str());
  throw Error("cannot write " + inQuotes(path) + ": " + cause);
}

} // namespace tornado::tune
