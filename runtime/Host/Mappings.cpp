#include "Host/Mappings.h"

#include "Support/Shield.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <memory>

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

constinit thread_local ByteRange leadersStack;

struct Mapping {
  ByteRange range;
  bool isReadable = false, isWritable = false, isMainHeap = false, hasFile = false,
       isShared = false;
  std::uint64_t inode = 0;
  /// Lasts for the visit, and may be cut short.
  std::string_view name;
};

/// Calls `visit` for each mapping in order, while it returns true.
template <class Visitor> void forEachMapping(Visitor visit) {
  auto close = [](std::FILE *file) { std::fclose(file); };
  // The process's own list is empty once its main thread has ended.
  std::unique_ptr<std::FILE, decltype(close)> maps(std::fopen("/proc/thread-self/maps", "re"),
                                                   close);
  if (!maps)
    return;
  std::array<char, 256> line{};
  bool atLineStart = true;
  while (std::fgets(line.data(), line.size(), maps.get())) {
    ByteRange range;
    char access = 0, writing = 0, sharing = 0;
    std::uint64_t inode = 0;
    int nameStart = 0;
    if (atLineStart &&
        std::sscanf(line.data(), "%" SCNxPTR "-%" SCNxPTR " %c%c%*c%c %*s %*s %" SCNu64 " %n",
                    &range.begin, &range.end, &access, &writing, &sharing, &inode,
                    &nameStart) == 6) {
      std::string_view name(&line[nameStart], std::strcspn(&line[nameStart], "\n"));
      // Some of the kernel's clock pages fault although they are listed as readable.
      bool readable = access == 'r' && !std::strstr(line.data(), " [vvar");
      if (!visit(Mapping{range, readable, writing == 'w',
                         std::strstr(line.data(), " [heap]\n") != nullptr,
                         std::strchr(line.data(), '/') != nullptr, sharing == 's', inode, name}))
        return;
    }
    atLineStart = std::strchr(line.data(), '\n') != nullptr;
  }
}

std::uintptr_t programBreak() { return reinterpret_cast<std::uintptr_t>(sbrk(0)); }

std::uintptr_t findMainHeapStart() {
  std::uintptr_t start = programBreak();
  forEachMapping([&](const Mapping &mapping) {
    if (mapping.isMainHeap)
      start = mapping.range.begin;
    return !mapping.isMainHeap;
  });
  return start;
}

std::uintptr_t pageStart(std::uintptr_t address) { return address - address % getpagesize(); }

/// False if reading the byte would raise a signal.
bool canTouch(std::uintptr_t address) {
  if (probeReadable({address, address + 1}))
    return true;
  // Where the probe is unknown, or is refused for a device's memory, a copy by the kernel can tell.
  std::array<int, 2> ends{};
  if (errno == EFAULT || pipe2(ends.data(), O_CLOEXEC) != 0)
    return false;
  bool isCopied = syscall(SYS_write, ends[1], address, 1) == 1;
  close(ends[0]);
  close(ends[1]);
  return isCopied;
}

/// The pages of a mapping that lie past the end of its file are listed as readable, and are not.
std::uintptr_t endOfFileIn(ByteRange part) {
  if (canTouch(part.end - 1))
    return part.end;
  std::uintptr_t page = getpagesize(), low = pageStart(part.begin), high = pageStart(part.end - 1);
  while (low < high)
    if (std::uintptr_t middle = pageStart(low + (high - low) / 2); canTouch(middle))
      low = middle + page;
    else
      high = middle;
  return low;
}

} // namespace

bool isInMainHeap(ByteRange range) {
  static constinit std::atomic<std::uintptr_t> start = 0;
  if (start == 0)
    start = findMainHeapStart();
  return contains({start, programBreak()}, range);
}

ByteRange threadsStack() {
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
  return stack;
}

ByteRange stackFrom(std::uintptr_t place) {
  ByteRange stack = threadsStack();
  return contains(stack, {place, place + 1}) ? ByteRange{place, stack.end} : ByteRange{};
}

ByteRange callersStack() { return stackFrom(programsStackPointer()); }

void shareStack(ByteRange leaders) { leadersStack = leaders; }

bool isOnLiveStack(ByteRange range) {
  return contains(callersStack(), range) || contains(leadersStack, range);
}

bool isMapped(ByteRange range) {
  // An asynchronous msync does nothing but check its range.
  std::uintptr_t begin = pageStart(range.begin);
  return msync(reinterpret_cast<void *>(begin), range.end - begin, MS_ASYNC) == 0;
}

bool probeReadable(ByteRange range) {
  constexpr int populateRead = 22; // MADV_POPULATE_READ, which older headers lack.
  // qemu answers all advice with success, even that for the null page.
  static constinit std::atomic<bool> isHeeded = false;
  if (!isHeeded) {
    if (madvise(nullptr, 1, populateRead) == 0)
      return false;
    isHeeded = true;
  }
  std::uintptr_t begin = pageStart(range.begin);
  return madvise(reinterpret_cast<void *>(begin), range.end - begin, populateRead) == 0;
}

std::vector<ByteRange> readableMappingsIn(ByteRange range) {
  std::vector<ByteRange> parts;
  forEachMapping([&](const Mapping &mapping) {
    ByteRange part{std::max(mapping.range.begin, range.begin),
                   std::min(mapping.range.end, range.end)};
    if (mapping.isReadable && mapping.hasFile && part.begin < part.end)
      part.end = endOfFileIn(part);
    if (mapping.isReadable && part.begin < part.end) {
      if (!parts.empty() && parts.back().end >= part.begin)
        parts.back().end = part.end;
      else
        parts.push_back(part);
    }
    return mapping.range.end < range.end;
  });
  return parts;
}

std::vector<ByteRange> readableMappingsWithoutFiles() {
  std::vector<ByteRange> found;
  forEachMapping([&](const Mapping &mapping) {
    if (!mapping.isReadable || mapping.hasFile)
      return true;
    if (!found.empty() && found.back().end == mapping.range.begin)
      found.back().end = mapping.range.end;
    else
      found.push_back(mapping.range);
    return true;
  });
  return found;
}

Sharing sharingOf(ByteRange range) {
  Sharing most = Sharing::None;
  forEachMapping([&](const Mapping &mapping) {
    if (mapping.isShared && mapping.range.begin < range.end && range.begin < mapping.range.end)
      most = std::max(most, mapping.isWritable ? Sharing::Writable : Sharing::ReadOnly);
    return mapping.range.end < range.end;
  });
  return most;
}

bool isPrivatelyWritable(ByteRange range) {
  forEachMapping([&](const Mapping &mapping) {
    if (mapping.isWritable && !mapping.isShared && mapping.range.begin <= range.begin)
      range.begin = std::max(range.begin, mapping.range.end);
    return mapping.range.end < range.end;
  });
  return range.begin >= range.end;
}

std::optional<Backing> privateBackingOf(ByteRange range) {
  std::optional<Backing> found;
  std::vector<std::uint64_t> sharedFiles;
  bool isPlain = true;
  forEachMapping([&](const Mapping &mapping) {
    if (mapping.isShared)
      sharedFiles.push_back(mapping.inode);
    if (mapping.range.end <= range.begin || range.end <= mapping.range.begin)
      return true;
    isPlain =
        !mapping.isShared && mapping.name != "[stack]" && (!found || found->inode == mapping.inode);
    found = {mapping.inode, std::string(mapping.name)};
    return isPlain;
  });
  if (!found || !isPlain || (found->inode && std::ranges::count(sharedFiles, found->inode)))
    return std::nullopt;
  return found;
}

std::vector<ByteRange> protectedMappings() {
  std::vector<ByteRange> found;
  forEachMapping([&](const Mapping &mapping) {
    if (!mapping.isReadable || (!mapping.isWritable && !mapping.hasFile))
      found.push_back(mapping.range);
    return true;
  });
  return found;
}

} // namespace tornado::runtime
