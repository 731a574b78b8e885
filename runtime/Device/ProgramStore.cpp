#include "Device/ProgramStore.h"

#include "Device/BuildGate.h"
#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Device/PtxRepair.h"
#include "Device/ResourceLimits.h"
#include "Support/Text.h"

namespace tornado::runtime {
namespace {

std::string firstLines(const std::string &text, unsigned count) {
  std::size_t end = 0;
  while (count-- > 0 && end != std::string::npos)
    end = text.find('\n', end + 1);
  return trimmed(text.substr(0, end));
}

} // namespace

OpenClKernel &ProgramStore::kernel(const std::string &source, std::uint64_t sourceHash,
                                   const std::string &options, const char *name, Account account) {
  Program &program = entryFor(sourceHash, options);
  if (!program.isSettled && BuildGate::exists())
    BuildGate::ask({cache.has(keyOf(source, options)), false,
                    [=, this, &program] {
                      DriverUse use;
                      if (!use.granted())
                        return false;
                      std::lock_guard lock(program.mutex);
                      return settle(program, source, options, account);
                    },
                    source.size(), &program});
  std::lock_guard lock(program.mutex);
  if (auto known = program.kernels.find(name); known != program.kernels.end())
    return known->second;
  // A CPU driver's own threads load each new kernel as a library, and would wait for ever.
  if (info.kind == DeviceKind::Cpu && isInsideDlopen())
    throw DeviceError(
        "a CPU device cannot load a kernel while dlopen runs a library's constructors");

  settle(program, source, options, account);
  if (!program.handle)
    throw DeviceError(program.failure);

  KeptProcessState kept;
  kept.deferSignals();
  cl_int status = CL_SUCCESS;
  cl_kernel handle = cl().clCreateKernel(program.handle.get(), name, &status);
  check(status, "creating a kernel");
  OpenClKernel &kernel = program.kernels[name];
  kernel.handle = handle;
  kernel.groupSizeLimit =
      std::max<std::size_t>(1, queryValue<std::size_t>(cl().clGetKernelWorkGroupInfo, handle,
                                                       device, CL_KERNEL_WORK_GROUP_SIZE));
  return kernel;
}

ProgramStore::Program &ProgramStore::entryFor(std::uint64_t sourceHash,
                                              const std::string &options) {
  std::lock_guard lock(mutex);
  return programs[sourceHash][options];
}

std::string ProgramStore::keyOf(const std::string &source, const std::string &options) const {
  return BinaryCache::keyOf({source, options, info.name, info.platform, info.driverVersion,
                             queryText(cl().clGetDeviceInfo, device, CL_DEVICE_VERSION)});
}

bool ProgramStore::settle(Program &program, const std::string &source, const std::string &options,
                          Account account) {
  if (program.isSettled)
    return false;
  KeptProcessState kept;
  kept.deferSignals();
  try {
    requireRoomToBuild();
    program.handle = loadOrBuild(source, options, account);
  } catch (const std::exception &error) {
    program.failure = error.what();
  }
  return program.isSettled = true;
}

Owned<cl_program> ProgramStore::loadOrBuild(const std::string &source, const std::string &options,
                                            Account account) {
  double start = secondsNow();
  std::string key = keyOf(source, options);
  auto load = [&] {
    std::optional<std::string> binary = cache.load(key);
    Owned<cl_program> program = binary ? buildBinary(*binary, options) : nullptr;
    if (program)
      recordBuild(account, info.label, 0, {start, secondsNow() - start});
    return program;
  };
  bool wasCached = cache.has(key);
  if (Owned<cl_program> program = wasCached ? load() : nullptr)
    return program;
  // The ranks of a job all need the same kernel at the same time.
  BinaryCache::Claim claim(cache, key);
  if (Owned<cl_program> program = wasCached ? nullptr : load())
    return program;

  Owned<cl_program> program;
  std::string binary =
      builders.build(source, options, [&] { program = buildSource(source, options); });
  if (!binary.empty())
    program = buildBinary(binary, options);
  // This also gives the reason for a failure.
  if (!program) {
    binary.clear();
    program = buildSource(source, options);
  }
  // PoCL compiles once more to produce a binary, and may abort if the program was made from one.
  bool isKept = cache.prepare();
  if (binary.empty() && (isKept || info.driver.takesPtx))
    binary = binaryOf(program.get());
  if (std::optional<std::string> repaired =
          info.driver.takesPtx ? repairPtx(binary) : std::nullopt) {
    binary = std::move(*repaired);
    program = buildBinary(binary, options);
    if (!program)
      throw DeviceError("building the repaired kernel for " + info.name + " failed");
  }
  if (isKept && !binary.empty())
    cache.store(key, binary);
  recordBuild(account, info.label, 1, {start, secondsNow() - start});
  return program;
}

Owned<cl_program> ProgramStore::buildBinary(const std::string &binary, const std::string &options) {
  const auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  std::size_t size = binary.size();
  Owned<cl_program> program(
      cl().clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr));
  if (program && cl().clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr,
                                     nullptr) != CL_SUCCESS)
    return nullptr;
  return program;
}

Owned<cl_program> ProgramStore::buildSource(const std::string &source, const std::string &options) {
  const char *text = source.c_str();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(cl().clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  check(status, "creating a program");
  // PoCL would print a count of warnings on the program's standard error.
  std::string quietOptions = options + " -w";
  status = cl().clBuildProgram(program.get(), 1, &device, quietOptions.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    std::string log = firstLines(
        queryText(cl().clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG), 8);
    if (!log.empty())
      throw DeviceError("building the kernel for " + info.name + " failed:\n" + log);
  }
  check(status, "building the kernel");
  return program;
}

} // namespace tornado::runtime
