#include "Device/HelperThreads.h"

#include <catch2/catch.hpp>

#include <semaphore>
#include <thread>

using namespace tornado::runtime;

TEST_CASE("A helper that is just starting or ending is not one of the program's threads",
          "[threads]") {
  const std::size_t before = countProgramsThreads();
  for (int trial = 0; trial < 300; ++trial) {
    std::binary_semaphore mayEnd{0};
    std::thread helper;
    {
      HelperMark mark;
      helper = std::thread([&] { mayEnd.acquire(); });
    }
    CHECK(countProgramsThreads() == before);
    mayEnd.release();
    CHECK(countProgramsThreads() == before);
    helper.join();
    CHECK(countProgramsThreads() == before);
  }

  std::binary_semaphore mayEnd{0};
  std::jthread own([&] { mayEnd.acquire(); });
  CHECK(countProgramsThreads() == before + 1);
  mayEnd.release();
}
