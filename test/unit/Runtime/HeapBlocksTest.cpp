#include "Host/HostMemory.h"

#include <catch2/catch.hpp>

#include <cstdlib>

#include <sys/mman.h>

using namespace tornado::runtime;

extern "C" void *tornadoNoteBlock(void *block, std::size_t size);

static std::uintptr_t addressOf(const void *pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

TEST_CASE("A heap block is found from any of its bytes", "[runtime]") {
  std::size_t size = GENERATE(as<std::size_t>(), smallestTrackedBlock, 65535, 65536, 40000000);
  std::unique_ptr<char[]> block(new char[size]);
  std::uintptr_t begin = addressOf(block.get());
  for (std::uintptr_t address : {begin, begin + size / 2, begin + size - 1}) {
    // Blocks that the C++ library freed unseen may widen the answer.
    ByteRange found = heapBlockAt(address).value_or(ByteRange());
    CHECK(found.begin <= begin);
    CHECK(found.end >= begin + size);
  }
}

TEST_CASE("A block survives a failed realloc", "[runtime]") {
  void *volatile block = std::malloc(1000);
  volatile std::size_t tooMuch = PTRDIFF_MAX;
  REQUIRE(std::realloc(block, tooMuch) == nullptr);
  CHECK(heapBlockAt(addressOf(block) + 999));
  std::free(block);
}

TEST_CASE("A huge block is found until it is unmapped", "[runtime]") {
  constexpr std::size_t size = std::size_t{9} << 30;
  void *block = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(block != MAP_FAILED);
  std::uintptr_t begin = addressOf(tornadoNoteBlock(block, size));
  CHECK(heapBlockAt(begin + size / 2) == ByteRange{begin, begin + size});
  munmap(block, size);
  CHECK_FALSE(heapBlockAt(begin + size / 2));
}
