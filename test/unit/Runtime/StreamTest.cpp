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
void add(Stream &stream, const Buffer &to, const Buffer &from, char amount) {
  Kernel &kernel = stream.kernel("kernel void add(global char *to, global char *from, char amount)"
                                 "{ to[get_global_id(0)] = from[get_global_id(0)] + amount; }",
                                 1, "", "add", {});
  std::array<KernelArgument, 3> arguments{&to, &from, std::as_bytes(std::span(&amount, 1))};
  stream.run(kernel, arguments, {{4, 1, 1}, {16, 1, 1}}, {});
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
  std::unique_ptr<Stream> stream = cpuDevice().openStream();
  std::unique_ptr<Buffer> busy = stream->allocate(bytes), idle = stream->allocate(bytes);
  std::vector<char> ones(bytes, 1), twos(bytes, 2), seen(bytes);
  stream->write(*busy, 0, ones.data(), {bytes});
  stream->finish();

  stream->zero(*busy, 0, bytes);
  stream->write(*idle, 0, twos.data(), {bytes});
  stream->read(*idle, 0, seen.data(), {bytes});
  CHECK((seen == twos));
  stream->read(*busy, 0, seen.data(), {bytes});
  CHECK(std::ranges::count(seen, 0) == bytes);

  stream->copy(*busy, 0, *idle, 0, bytes);
  stream->write(*idle, 0, ones.data(), {bytes});
  stream->read(*busy, 0, seen.data(), {bytes});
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
        auto stream = device.openStream();
        auto buffer = stream->allocate(64);
        stream->zero(*buffer, 0, 64);
        for (int i = 0; i < 20; i++)
          add(*stream, *buffer, *buffer, static_cast<char>(id));
        stream->read(*buffer, 0, results[id].data(), {64});
      });
  }
  for (std::size_t id = 0; id < results.size(); id++)
    CHECK(std::ranges::count(results[id], static_cast<char>(20 * id)) == 64);
}

TEST_CASE("Wrapped memory may be unaligned or read-only", "[runtime][device]") {
  void *readOnly = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  alignas(128) std::array<char, 66> host{};
  {
    auto stream = cpuDevice().openStream();
    auto from = stream->wrap(static_cast<char *>(readOnly) + 3, 64, false);
    auto to = stream->wrap(&host[1], 64, true);
    add(*stream, *to, *from, 7);
    stream->finish();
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
  auto stream = cpuDevice().openStream();
  auto buffer = stream->allocate(source.size());
  stream->write(*buffer, 0, source.data(), {source.size()});
  stream->read(*buffer, offset, &fetched[offset], rows);
  CHECK(fetched == expected);

  stream->zero(*buffer, 0, source.size());
  stream->write(*buffer, offset, &source[offset], rows);
  stream->read(*buffer, 0, sent.data(), {sent.size()});
  CHECK(sent == expected);
}

TEST_CASE("Failures say why, and leave the signal handlers alone", "[runtime][device]") {
  struct sigaction before{}, after{};
  sigaction(SIGFPE, nullptr, &before);
  auto stream = cpuDevice().openStream();
  for (int attempt = 0; attempt < 2; attempt++)
    CHECK_THROWS_WITH(stream->kernel("kernel void f() { mistake; }", 2, "", "f", {}),
                      Catch::Contains("mistake"));
  CHECK_THROWS_WITH(stream->allocate(cpuDevice().info().maxBufferBytes + 1),
                    Catch::Contains("limit"));
  sigaction(SIGFPE, nullptr, &after);
  CHECK(before.sa_handler == after.sa_handler);
}

TEST_CASE("A forked child is refused a stream", "[runtime][device]") {
  Device &device = cpuDevice();
  CHECK(tornado::test::statusOfChild([&] {
          try {
            device.openStream();
            return 1;
          } catch (const DeviceError &) {
            return 0;
          }
        }) == 0);
}
