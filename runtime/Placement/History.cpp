#include "Placement/History.h"

#include "Support/Cores.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Archive.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#ifdef __x86_64__
#include <cpuid.h>
#endif
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

constexpr std::string_view historyVersion = "history 3";
constexpr BinaryCache::Limits historyLimits{8 << 20, 128};

/// An archive has only integers.
template <class Archive, class... Doubles> void amounts(Archive &archive, Doubles &...values) {
  for (double *value : {&values...}) {
    auto bits = std::bit_cast<std::uint64_t>(*value);
    archive(bits);
    *value = std::bit_cast<double>(bits);
    if (!std::isfinite(*value) || *value < 0)
      throw bundle::FormatError("an amount is out of range");
  }
}

std::string commandLine() {
  std::ostringstream text;
  text << std::ifstream("/proc/self/cmdline").rdbuf();
  return text.str();
}

/// Reading /proc/cpuinfo can take milliseconds.
std::string describeProcessor() {
  unsigned model = 0;
#ifdef __x86_64__
  unsigned unused = 0;
  __get_cpuid(1, &model, &unused, &unused, &unused);
#endif
  return std::to_string(model) + ' ' + std::to_string(getauxval(AT_HWCAP));
}

std::string describeMachine() {
  std::string text = describeProcessor();
  struct stat drivers{};
  if (stat("/etc/OpenCL/vendors", &drivers) == 0)
    text += ' ' + std::to_string(drivers.st_mtime);
  for (const char *name : {"CUDA_VISIBLE_DEVICES", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS",
                           "OMP_NUM_THREADS", "POCL_DEVICES", "POCL_MAX_PTHREAD_COUNT"})
    if (const char *value = secure_getenv(name))
      text += std::string(" ") + name + '=' + value;
  return text + settings().keyOfTimes;
}

} // namespace

template <class Archive> void fields(Archive &archive, Pace &pace) {
  archive(pace.samples, pace.isBorrowed);
  amounts(archive, pace.secondsPerCycle, pace.age);
}

template <class Archive> void fields(Archive &archive, Experience &known) {
  archive(known.loop, known.category, known.host, known.device, known.setbacks, known.command,
          known.runs, known.mostSourceBytes, known.wasBuilt, known.hasFailed);
  amounts(archive, known.cycles, known.items, known.prospect);
}

template <class Archive> void fields(Archive &archive, DeviceCosts &device) {
  archive(device.name, device.isCpu, device.computeUnits);
  amounts(archive, device.start, device.load, device.build, device.secondsPerByte);
}

Circumstances Circumstances::ofThisProcess() {
  Circumstances found;
  found.cores = usableCores();
  found.mayHaveGpu = std::ranges::any_of(
      std::array{"/dev/nvidiactl", "/dev/kfd", "/dev/dri/renderD128", "/dev/dxg"},
      [](const char *path) { return access(path, F_OK) == 0; });
  found.machine =
      std::to_string(found.cores) + (found.mayHaveGpu ? " gpu " : " cpu ") + describeMachine();
  std::error_code ignored;
  found.program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  found.build = std::filesystem::file_size("/proc/self/exe", ignored);
  found.command = bundle::hash(commandLine());
  return found;
}

HistoryStore::HistoryStore(const std::string &cacheFolder, Circumstances circumstances)
    : circumstances(std::move(circumstances)),
      files(cacheFolder.empty() ? "" : cacheFolder + "/placement", historyLimits, ".history"),
      deviceKey(BinaryCache::keyOf({historyVersion, this->circumstances.machine})),
      programKey(BinaryCache::keyOf({deviceKey, this->circumstances.program})) {}

History HistoryStore::load() const {
  auto read = [&](const std::string &key, auto &...values) {
    try {
      std::optional<std::string> text = files.load(key);
      if (text)
        bundle::Reader{*text}(values...);
      return text.has_value();
    } catch (const bundle::FormatError &) {
      return false;
    }
  };
  History history;
  if (!read(deviceKey, history.device))
    history.device = DeviceCosts::typical(!circumstances.mayHaveGpu, circumstances.cores);
  std::uint64_t build = 0;
  std::string device;
  if (!read(programKey, build, device, history.experiences))
    history.experiences.clear();
  for (Experience &known : history.experiences) {
    if (build != circumstances.build) {
      known.host = {known.host.secondsPerCycle};
      known.command = 0;
    }
    if (device != history.device.name)
      known.forgetDevice();
  }
  return history;
}

void HistoryStore::save(History history) const {
  auto write = [&](const std::string &key, const auto &...values) {
    try {
      bundle::Writer writer;
      writer(values...);
      files.store(key, writer.text);
    } catch (const bundle::FormatError &) { // NOLINT(bugprone-empty-catch): the old file stays.
    }
  };
  if (!history.device.name.empty())
    write(deviceKey, history.device);
  history.experiences.resize(std::min(history.experiences.size(), mostExperiences));
  write(programKey, circumstances.build, history.device.name, history.experiences);
}

} // namespace tornado::runtime
