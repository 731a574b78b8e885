#include "Launch/WriteBack.h"

#include <cstring>

namespace tornado::runtime {
namespace {

/// Shorter rows are faster to fetch with their gaps, and to scatter here.
constexpr std::size_t shortestRectangleRow = 256;

/// Turns the repeats that leave no gap into a longer run.
void absorbRepeats(Pattern &pattern) {
  auto repeat = pattern.repeats.begin();
  for (; repeat != pattern.repeats.end() && repeat->stride <= pattern.run; ++repeat)
    pattern.run += repeat->stride * (repeat->count - 1);
  pattern.repeats.erase(pattern.repeats.begin(), repeat);
}

void scatter(std::byte *to, const std::byte *from, std::size_t run,
             std::span<const Pattern::Repeat> repeats) {
  if (repeats.empty()) {
    std::memcpy(to, from, run);
    return;
  }
  for (std::size_t at = 0; at < repeats.back().count; ++at)
    scatter(to + at * repeats.back().stride, from + at * repeats.back().stride, run,
            repeats.first(repeats.size() - 1));
}

} // namespace

ByteRange Pattern::extent() const {
  std::uintptr_t end = begin + run;
  for (Repeat repeat : repeats)
    end += repeat.stride * (repeat.count - 1);
  return {begin, end};
}

Pattern patternOf(const Shape &shape, std::uintptr_t base, unsigned size) {
  Pattern pattern{std::uintptr_t(base + shape.offset.range.low), size, {}};
  for (unsigned level = 0; level < shape.box.size(); ++level)
    if (std::int64_t stride = shape.offset.strides[level])
      pattern.repeats.push_back({std::size_t(magnitude(stride)),
                                 std::size_t(shape.box[level].high - shape.box[level].low + 1)});
  std::ranges::sort(pattern.repeats);
  absorbRepeats(pattern);
  return pattern;
}

std::vector<Pattern> merged(std::vector<Pattern> patterns,
                            const std::function<bool(const Pattern &, const Pattern &)> &mayJoin) {
  std::ranges::sort(patterns, {}, [](const Pattern &pattern) {
    return std::tie(pattern.repeats, pattern.begin);
  });
  std::vector<Pattern> joined;
  for (Pattern &pattern : patterns) {
    Pattern *last = joined.empty() ? nullptr : &joined.back();
    if (last && last->repeats == pattern.repeats && pattern.begin <= last->begin + last->run &&
        mayJoin(*last, pattern))
      last->run = std::max(last->run, pattern.begin + pattern.run - last->begin);
    else
      joined.push_back(std::move(pattern));
  }
  std::ranges::for_each(joined, absorbRepeats);
  return joined;
}

std::size_t readPattern(Stream &stream, const Buffer &buffer, std::size_t offset,
                        const Pattern &pattern) {
  auto *to = reinterpret_cast<std::byte *>(pattern.begin);
  const std::vector<Pattern::Repeat> &repeats = pattern.repeats;
  if (repeats.empty()) {
    stream.read(buffer, offset, to, pattern.run);
    return pattern.run;
  }
  if (repeats.size() <= 2 && pattern.run >= shortestRectangleRow) {
    Pattern::Repeat planes = repeats.size() == 2 ? repeats[1] : Pattern::Repeat{0, 1};
    stream.read(
        buffer, offset, to,
        Rectangle{pattern.run, repeats[0].count, repeats[0].stride, planes.count, planes.stride});
    return pattern.run * repeats[0].count * planes.count;
  }
  std::size_t size = pattern.extent().end - pattern.begin;
  auto fetched = std::make_unique_for_overwrite<std::byte[]>(size);
  stream.read(buffer, offset, fetched.get(), size);
  scatter(to, fetched.get(), pattern.run, repeats);
  return size;
}

void storeChanges(ByteRange to, const std::byte *original, const std::byte *changed) {
  constexpr std::size_t block = 64;
  // Through `volatile`, the compiler cannot store the unchanged bytes along with the others.
  auto *host = reinterpret_cast<volatile std::byte *>(to.begin);
  for (std::size_t begin = 0, size = to.end - to.begin; begin < size; begin += block) {
    std::size_t end = std::min(begin + block, size);
    if (std::memcmp(original + begin, changed + begin, end - begin) != 0)
      for (std::size_t at = begin; at < end; ++at)
        if (original[at] != changed[at])
          host[at] = changed[at];
  }
}

} // namespace tornado::runtime
