#include "ChildProcess.h"
#include "Device/BufferPool.h"
#include "Device/DeviceSelection.h"

#include <catch2/catch.hpp>

#include <algorithm>
#include <csignal>
#include <numeric>
#include <thread>

#include <sys/mman.h>

using namespace tornado::runtime;

namespace {

Device &cpuDevice() {
  Device *device = selectDevice(devices(), "cpu")->device;
  REQUIRE(device);
  return *device;
}

/// Queues `to[i] = from[i] + amount` for 64 bytes.
void add(Queue &queue, const Buffer &to, const Buffer &from, char amount) {
  Kernel &kernel = queue.kernel("kernel void add(global char *to, global char *from, char amount)"
                                "{ to[get_global_id(0)] = from[get_global_id(0)] + amount; }",
                                1, "", "add", {});
  std::array<KernelArgument, 3> arguments{&to, &from, std::as_bytes(std::span(&amount, 1))};
  queue.run(kernel, arguments, {{4, 1, 1}, {16, 1, 1}}, {});
}

} // namespace

TEST_CASE("Size classes waste at most a sixteenth", "[runtime]") {
  for (std::size_t bytes = 64; bytes < std::size_t{1} << 40; bytes += bytes / 3 + 1) {
    CHECK(sizeClassOf(bytes) >= bytes);
    CHECK(sizeClassOf(bytes) <= bytes + bytes / 16);
  }
}

TEST_CASE("A large copy follows only the queued work that uses its buffer", "[runtime][device]") {
  constexpr std::size_t bytes = 8 << 20;
  std::unique_ptr<Queue> queue = cpuDevice().openQueue();
  std::unique_ptr<Buffer> busy = queue->allocate(bytes), idle = queue->allocate(bytes);
  std::vector<char> ones(bytes, 1), twos(bytes, 2), seen(bytes);
  queue->write(*busy, 0, ones.data(), {bytes});
  queue->finish();

  queue->zero(*busy, 0, bytes);
  queue->write(*idle, 0, twos.data(), {bytes});
  queue->read(*idle, 0, seen.data(), {bytes});
  CHECK((seen == twos));
  queue->read(*busy, 0, seen.data(), {bytes});
  CHECK(std::ranges::count(seen, 0) == bytes);

  queue->copy(*busy, 0, *idle, 0, bytes);
  queue->write(*idle, 0, ones.data(), {bytes});
  queue->read(*busy, 0, seen.data(), {bytes});
  CHECK((seen == twos));
}

TEST_CASE("Threads run one kernel with their own arguments", "[runtime][device]") {
  Device &device = cpuDevice();
  std::array<std::array<char, 64>, 4> results{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::size_t id = 0; id < results.size(); id++)
      threads.emplace_back([&, id] {
        auto queue = device.openQueue();
        auto buffer = queue->allocate(64);
        queue->zero(*buffer, 0, 64);
        for (int i = 0; i < 20; i++)
          add(*queue, *buffer, *buffer, static_cast<char>(id));
        queue->read(*buffer, 0, results[id].data(), {64});
      });
  }
  for (std::size_t id = 0; id < results.size(); id++)
    CHECK(std::ranges::count(results[id], static_cast<char>(20 * id)) == 64);
}

TEST_CASE("Wrapped memory may be unaligned or read-only", "[runtime][device]") {
  void *readOnly = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  alignas(128) std::array<char, 66> host{};
  {
    auto queue = cpuDevice().openQueue();
    auto from = queue->wrap(static_cast<char *>(readOnly) + 3, 64, false);
    auto to = queue->wrap(&host[1], 64, true);
    add(*queue, *to, *from, 7);
    queue->finish();
    // The result is there although nothing was mapped, so no copy was made.
    CHECK(std::ranges::count(host, 7) == 64);
  }
  CHECK((host.front() == 0 && host.back() == 0));
  munmap(readOnly, 4096);
}

TEST_CASE("Copying rows leaves their gaps alone", "[runtime][device]") {
  Rows rows = GENERATE(Rows{3, 2, 8}, Rows{3, 1, 0}, Rows{7, 4, 16});
  constexpr std::size_t offset = 9;
  std::array<char, 64> source{}, fetched{}, sent{}, expected{};
  std::iota(source.begin(), source.end(), 1);
  for (std::size_t row = 0; row < rows.count; row++)
    std::copy_n(&source[offset + row * rows.pitch], rows.bytes,
                &expected[offset + row * rows.pitch]);
  auto queue = cpuDevice().openQueue();
  auto buffer = queue->allocate(source.size());
  queue->write(*buffer, 0, source.data(), {source.size()});
  queue->read(*buffer, offset, &fetched[offset], rows);
  CHECK(fetched == expected);

  queue->zero(*buffer, 0, source.size());
  queue->write(*buffer, offset, &source[offset], rows);
  queue->read(*buffer, 0, sent.data(), {sent.size()});
  CHECK(sent == expected);
}

TEST_CASE("Failures say why, and leave the signal handlers alone", "[runtime][device]") {
  struct sigaction before{}, after{};
  sigaction(SIGFPE, nullptr, &before);
  auto queue = cpuDevice().openQueue();
  for (int attempt = 0; attempt < 2; attempt++)
    CHECK_THROWS_WITH(queue->kernel("kernel void f() { mistake; }", 2, "", "f", {}),
                      Catch::Contains("mistake"));
  CHECK_THROWS_WITH(queue->allocate(cpuDevice().info().maxBufferBytes + 1),
                    Catch::Contains("limit"));
  sigaction(SIGFPE, nullptr, &after);
  CHECK(before.sa_handler == after.sa_handler);
}

TEST_CASE("A forked child is refused a queue", "[runtime][device]") {
  Device &device = cpuDevice();
  CHECK(tornado::test::statusOfChild([&] {
          try {
            device.openQueue();
            return 1;
          } catch (const DeviceError &) {
            return 0;
          }
        }) == 0);
}
