#ifndef TORNADO_RUNTIME_DEVICE_PROGRAMSTORE_H
#define TORNADO_RUNTIME_DEVICE_PROGRAMSTORE_H

#include "Device/BinaryCache.h"
#include "Device/Builders.h"
#include "Device/OpenCl.h"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

namespace tornado::runtime {

struct OpenClKernel final : Kernel {
  std::size_t maxGroupSize() const override { return groupSizeLimit; }

  cl_kernel handle = nullptr;
  std::size_t groupSizeLimit = 1;
  /// Guards the handle's arguments, from setting them until they are queued, and what follows.
  std::mutex mutex;
  /// For each argument, the serial number of the buffer that the handle has, or 0 if unknown.
  std::vector<std::uint64_t> buffersSet;
  /// The sizes of groups that it has run with, in wide grids or in narrow ones.
  std::set<std::pair<std::array<std::size_t, 3>, bool>> shapesRun;
  /// Only of a hand-written kernel.
  std::optional<Signature> signature;
};

/// One device's built programs. Each has its own lock, so a build holds up only those who need it.
class ProgramStore {
public:
  ProgramStore(cl_context context, cl_device_id device, const DeviceInfo &info, BinaryCache cache)
      : context(context), device(device), info(info), cache(std::move(cache)), builders(info) {}

  OpenClKernel &kernel(const std::string &source, std::uint64_t sourceHash,
                       const std::string &options, const char *name, Account account);
  DescribedKernel handWritten(const ProgramText &text, const std::string &options,
                              const std::string &name, Account account);

private:
  struct Program {
    std::mutex mutex;
    Owned<cl_program> handle;
    std::string failure;
    /// Whether it has either of them. Read without the lock.
    std::atomic<bool> isSettled = false;
    std::map<std::string, OpenClKernel, std::less<>> kernels;
  };

  Program &entryFor(std::uint64_t sourceHash, const std::string &options);
  std::string keyOf(const std::string &source, const std::string &options) const;
  /// Needs the program's lock. False if it was settled already.
  bool settle(Program &program, const std::string &source, const std::string &options,
              Account account);
  Owned<cl_program> loadOrBuild(const std::string &source, const std::string &options,
                                Account account);
  /// Null if the driver does not accept the binary.
  Owned<cl_program> buildBinary(const std::string &binary, const std::string &options);
  Owned<cl_program> buildSource(const std::string &source, const std::string &options);
  Owned<cl_program> buildHandWritten(const ProgramText &text, const std::string &options);

  cl_context context;
  cl_device_id device;
  const DeviceInfo &info;
  BinaryCache cache;
  Builders builders;
  std::mutex mutex;
  std::map<std::uint64_t, std::map<std::string, Program>> programs;
};

} // namespace tornado::runtime

#endif
