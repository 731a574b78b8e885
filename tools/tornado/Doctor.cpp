#include "Doctor.h"

#include "Device/BinaryCache.h"
#include "Device/DeviceList.h"
#include "Support/Encoding.h"
#include "Support/Settings.h"
#include "tornado/Driver/Compilation.h"
#include "tornado/Driver/Installation.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"
#include "tornado/Support/Text.h"

#include <sstream>

namespace tornado::driver {
namespace {

constexpr const char *trialProgram = R"(#include <stdio.h>
static int squares[1000];
int main(void) {
  int sum = 0;
#pragma tornado parallel
  for (int i = 0; i < 1000; i++) {
    squares[i] = i * i;
    sum += squares[i];
  }
  printf("%d %d\n", squares[999], sum);
  return 0;
}
)";
constexpr std::string_view trialOutput = "998001 332833500\n";

std::string firstLineOf(const std::string &text) { return text.substr(0, text.find('\n')); }

class Doctor {
public:
  explicit Doctor(std::ostream &out) : out(out) {}

  bool run() {
    const bool hasCompiler = checkCompiler(), hasLlvm = checkLlvm();
    checkCache();
    const bool hasDevices = checkDrivers();
    // From here on there are temporary files to remove.
    deferSignals();
    if (hasCompiler && hasLlvm && checkBuild() && hasDevices)
      for (const runtime::Device *device : runtime::devices())
        checkDevice(device->info());
    out << (isHealthy ? "Tornado is ready.\n" : "Mend what has failed, and run this again.\n");
    return isHealthy;
  }

private:
  bool checkCompiler() {
    const std::string cure = "Install gcc or Clang, or name a compiler in TORNADO_HOST_CC.";
    try {
      TemporaryFolder unused;
      const Outcome version =
          driver::run(HostCompiler::forAlias("tornado-cc")->command({"--version"}, unused));
      return version.succeeded() ? pass("compiler", firstLineOf(version.output))
                                 : fail("compiler", version.firstError(), cure);
    } catch (const Error &error) {
      return fail("compiler", error.what(), cure);
    }
  }

  bool checkLlvm() {
    const Outcome version = runTranslator({"--version"});
    if (version.succeeded())
      return pass("LLVM", firstLineOf(version.output));
    if (!isRegularFile(translatorPath()))
      return fail("LLVM", "the translator is missing from '" + translatorPath().string() + "'",
                  "Install Tornado again, or build it with TORNADO_BUILD_TRANSLATOR on.");
    return fail("LLVM",
                fill("LLVM ${n} is missing: ", {{"n", TORNADO_LLVM_MAJOR}}) + version.firstError(),
                fill("On Debian or Ubuntu, install libclang-cpp${n} and libclang-common-${n}-dev.\n"
                     "If LLVM ${n} is elsewhere, add its lib folder to LD_LIBRARY_PATH.\n"
                     "Tornado's tarball brings its own.",
                     {{"n", TORNADO_LLVM_MAJOR}}));
  }

  bool checkCache() {
    const std::string &folder = runtime::settings().cacheDir;
    if (runtime::BinaryCache(folder).prepare())
      return pass("cache", folder);
    return fail("cache",
                (folder.empty() ? "there is no home folder" : "'" + folder + "' is not writable") +
                    ", so each run builds its kernels again",
                "Make the home folder writable, or set TORNADO_CACHE_DIR to a folder that is.");
  }

  bool checkDrivers() {
    std::ostringstream list;
    runtime::printDevices(list);
    const std::string text = list.str(), first = firstLineOf(text);
    if (runtime::devices().empty())
      return fail("drivers", first, text.substr(first.size()));
    pass("drivers", "these devices are usable");
    indent(text);
    return true;
  }

  bool checkBuild() {
    const std::string source = temporaries.newPath("trial.c");
    program = temporaries.newPath("trial");
    writeFile(source, trialProgram);
    const Outcome build = driver::run(
        {{driverPath(), "--tornado-strict", "tornado-cc", "-O1", source, "-o", program}});
    if (build.succeeded())
      return pass("build", "a marked loop gets a kernel");
    return fail("build", "a program with a marked loop does not build",
                build.errors + "Check that the C library's headers and a linker are installed.");
  }

  bool checkDevice(const runtime::DeviceInfo &device) {
    const std::string index = std::to_string(device.index), subject = "device " + index;
    const Outcome trial =
        driver::run({.words = {program},
                     .environment = {"TORNADO_DEVICE=" + index, "TORNADO_REQUIRE_DEVICE=1",
                                     "TORNADO_SET=", "TORNADO_CONFIG=", "TORNADO_PROFILE="}});
    if (trial.succeeded() && trial.output == trialOutput)
      return pass(subject, device.name + " runs the loop" +
                               (device.hasDoubles ? "" : ", but has no doubles"));
    return fail(subject,
                device.name + (trial.succeeded() ? " gives a wrong result"
                                                 : " does not run the loop: " + trial.firstError()),
                "Update its driver, or name another device in TORNADO_DEVICE.");
  }

  bool pass(const std::string &subject, const std::string &finding) {
    out << "ok      " << subject << ": " << runtime::printable(finding) << '\n' << std::flush;
    return true;
  }

  bool fail(const std::string &subject, const std::string &finding, const std::string &cure) {
    out << "FAILED  " << subject << ": " << runtime::printable(finding) << '\n';
    indent(cure);
    return isHealthy = false;
  }

  void indent(const std::string &text) {
    for (const std::string &line : split(text, '\n'))
      out << "        " << runtime::printable(line) << '\n' << std::flush;
  }

  std::ostream &out;
  TemporaryFolder temporaries;
  std::string program;
  bool isHealthy = true;
};

} // namespace

bool examineInstallation(std::ostream &out) { return Doctor(out).run(); }

} // namespace tornado::driver
