#include "Host/HostMemory.h"

#include <catch2/catch.hpp>

#include <sys/mman.h>
#include <unistd.h>

using namespace tornado::runtime;

static ByteRange rangeOf(const void *start, std::size_t bytes) {
  auto begin = reinterpret_cast<std::uintptr_t>(start);
  return {begin, begin + bytes};
}

TEST_CASE("Variables are readable, and wild addresses are not", "[runtime]") {
  static const int global = 1;
  int local = 2;
  auto owned = std::make_unique<int>(3);
  CHECK(isReadable(rangeOf(&global, sizeof(int))));
  CHECK(isReadable(rangeOf(&local, sizeof(int))));
  CHECK(isReadable(rangeOf(owned.get(), sizeof(int))));
  CHECK_FALSE(isReadable({8, 16}));
  CHECK_FALSE(isReadable({UINTPTR_MAX - 8, UINTPTR_MAX}));
}

TEST_CASE("Readable parts join mappings and stop at protected pages", "[runtime]") {
  std::size_t page = getpagesize();
  auto *pages =
      static_cast<char *>(mmap(nullptr, 4 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + page, page, PROT_READ | PROT_WRITE);
  mprotect(pages + 2 * page, page, PROT_NONE);
  CHECK(readablePartsOf(rangeOf(pages + 8, 3 * page)) ==
        std::vector{rangeOf(pages + 8, 2 * page - 8), rangeOf(pages + 3 * page, 8)});
  CHECK_FALSE(isReadable(rangeOf(pages + 2 * page - 4, 8)));
  munmap(pages, 4 * page);
}
