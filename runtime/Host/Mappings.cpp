#include "Host/Mappings.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <memory>

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

/// Calls `visit(range, readable, isMainHeap)` for each mapping in order, while it returns true.
template <class Visitor> void forEachMapping(Visitor visit) {
  auto close = [](std::FILE *file) { std::fclose(file); };
  std::unique_ptr<std::FILE, decltype(close)> maps(std::fopen("/proc/self/maps", "re"), close);
  if (!maps)
    return;
  std::array<char, 256> line{};
  bool atLineStart = true;
  while (std::fgets(line.data(), line.size(), maps.get())) {
    ByteRange range;
    char access = 0;
    if (atLineStart && std::sscanf(line.data(), "%" SCNxPTR "-%" SCNxPTR " %c", &range.begin,
                                   &range.end, &access) == 3) {
      // Some of the kernel's clock pages fault although they are listed as readable.
      bool readable = access == 'r' && !std::strstr(line.data(), " [vvar");
      if (!visit(range, readable, std::strstr(line.data(), " [heap]\n") != nullptr))
        return;
    }
    atLineStart = std::strchr(line.data(), '\n') != nullptr;
  }
}

std::uintptr_t programBreak() { return reinterpret_cast<std::uintptr_t>(sbrk(0)); }

std::uintptr_t findMainHeapStart() {
  std::uintptr_t start = programBreak();
  forEachMapping([&](ByteRange mapping, bool, bool isMainHeap) {
    if (isMainHeap)
      start = mapping.begin;
    return !isMainHeap;
  });
  return start;
}

std::uintptr_t pageStart(std::uintptr_t address) { return address - address % getpagesize(); }

} // namespace

bool isInMainHeap(ByteRange range) {
  static constinit std::atomic<std::uintptr_t> start = 0;
  if (start == 0)
    start = findMainHeapStart();
  return contains({start, programBreak()}, range);
}

ByteRange callersStack() {
  static constinit thread_local ByteRange stack;
  if (pthread_attr_t attributes;
      !stack.end && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *lowest = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    stack = {reinterpret_cast<std::uintptr_t>(lowest),
             reinterpret_cast<std::uintptr_t>(lowest) + size};
  }
  auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return contains(stack, {here, here + 1}) ? ByteRange{here, stack.end} : ByteRange{};
}

bool isMapped(ByteRange range) {
  // An asynchronous msync does nothing but check its range.
  std::uintptr_t begin = pageStart(range.begin);
  return msync(reinterpret_cast<void *>(begin), range.end - begin, MS_ASYNC) == 0;
}

bool probeReadable(ByteRange range) {
  constexpr int populateRead = 22; // MADV_POPULATE_READ, which older headers lack.
  std::uintptr_t begin = pageStart(range.begin);
  return madvise(reinterpret_cast<void *>(begin), range.end - begin, populateRead) == 0;
}

std::vector<ByteRange> readableMappingsIn(ByteRange range) {
  std::vector<ByteRange> parts;
  forEachMapping([&](ByteRange mapping, bool readable, bool) {
    ByteRange part{std::max(mapping.begin, range.begin), std::min(mapping.end, range.end)};
    if (readable && part.begin < part.end) {
      if (!parts.empty() && parts.back().end >= part.begin)
        parts.back().end = part.end;
      else
        parts.push_back(part);
    }
    return mapping.end < range.end;
  });
  return parts;
}

} // namespace tornado::runtime
