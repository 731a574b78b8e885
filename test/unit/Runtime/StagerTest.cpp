#include "Device/Stager.h"

#include "Device/DeviceList.h"
#include "Device/SideBySide.h"

#include <catch2/catch.hpp>

#include <numeric>

using namespace tornado::runtime;

TEST_CASE("Staged copies in both directions at once keep apart", "[runtime]") {
  REQUIRE_FALSE(devices().empty());
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  REQUIRE(cl().clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
  REQUIRE(cl().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS);
  static cl_context context = cl().clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  // As for a device with its own memory. Like a device's, it lasts as long as the process.
  static Stager &stager = *new Stager(context, device, DeviceInfo());
  REQUIRE(stager.takes(std::array{CopyPart{0, nullptr, {std::size_t(1) << 30}}}));

  constexpr std::size_t words = 2 << 20, bytes = words * sizeof(unsigned), copiers = 3, rounds = 4;
  std::atomic<unsigned> intact = 0;
  runSideBySide(copiers, [&](std::size_t index) {
    cl_mem buffer = cl().clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
    std::vector<unsigned> sent(words), returned(words);
    for (std::size_t round = 0; round < rounds; ++round) {
      std::iota(sent.begin(), sent.end(), unsigned((index * rounds + round) * words));
      auto *from = reinterpret_cast<std::byte *>(sent.data()),
           *to = reinterpret_cast<std::byte *>(returned.data());
      stager.copy(buffer, std::array{CopyPart{0, from, {bytes}}}, true);
      // The two halves of each row come back as parts of their own.
      constexpr std::size_t half = 1024;
      constexpr Rows halves{half, bytes / half / 2, 2 * half};
      stager.copy(buffer, std::array{CopyPart{0, to, halves}, CopyPart{half, to + half, halves}},
                  false);
      intact += sent == returned;
    }
    cl().clReleaseMemObject(buffer);
  });
  CHECK(intact == copiers * rounds);
}
