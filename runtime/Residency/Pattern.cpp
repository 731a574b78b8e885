#include "Residency/Pattern.h"

namespace tornado::runtime {

void Pattern::normalise() {
  std::erase_if(repeats, [](Repeat repeat) { return repeat.count == 1; });
  std::ranges::sort(repeats);
  auto repeat = repeats.begin();
  for (; repeat != repeats.end() && repeat->stride <= run; ++repeat)
    run += repeat->stride * (repeat->count - 1);
  repeats.erase(repeats.begin(), repeat);
}

std::optional<IntervalSet> Pattern::intervals() const {
  constexpr std::size_t shortestStride = 64, fewRuns = 64, mostRuns = 1 << 20;
  return runs(!repeats.empty() && repeats[0].stride < shortestStride ? fewRuns : mostRuns);
}

std::optional<IntervalSet> Pattern::runs(std::size_t most) const {
  std::size_t count = 1;
  for (Repeat repeat : repeats) {
    if (repeat.count > most || count * repeat.count > most)
      return std::nullopt;
    count *= repeat.count;
  }
  std::vector<ByteRange> ranges{{begin, begin + run}};
  ranges.reserve(count);
  for (Repeat repeat : repeats)
    for (std::size_t inner = ranges.size(), at = 0; at < inner * (repeat.count - 1); ++at)
      ranges.push_back({ranges[at].begin + repeat.stride, ranges[at].end + repeat.stride});
  return IntervalSet(std::move(ranges));
}

ByteRange Pattern::extent() const {
  std::uintptr_t end = begin + run;
  for (Repeat repeat : repeats)
    end += repeat.stride * (repeat.count - 1);
  return {begin, end};
}

std::size_t Pattern::bytes() const {
  std::size_t total = run;
  for (Repeat repeat : repeats)
    total = std::min(total, SIZE_MAX / repeat.count) * repeat.count;
  return total;
}

bool Pattern::isNearlyWhole() const {
  constexpr std::size_t manyRuns = 1024;
  return bytes() / manyRuns >= run && bytes() >= sizeOf(extent()) / 8 * 7;
}

Pattern patternOf(const Shape &shape, std::uintptr_t base, unsigned size) {
  Pattern pattern{std::uintptr_t(base + shape.offset.range.low), size, {}};
  for (unsigned level = 0; level < shape.box.size(); ++level)
    if (std::int64_t stride = shape.offset.strides[level])
      pattern.repeats.push_back({std::size_t(magnitude(stride)),
                                 std::size_t(shape.box[level].high - shape.box[level].low + 1)});
  pattern.normalise();
  return pattern;
}

std::vector<Pattern> merged(std::vector<Pattern> patterns) {
  std::ranges::sort(patterns, {}, [](const Pattern &pattern) {
    return std::tie(pattern.repeats, pattern.begin);
  });
  std::vector<Pattern> joined;
  for (Pattern &pattern : patterns) {
    Pattern *last = joined.empty() ? nullptr : &joined.back();
    if (last && last->repeats == pattern.repeats && pattern.begin <= last->begin + last->run)
      last->run = std::max(last->run, pattern.begin + pattern.run - last->begin);
    else
      joined.push_back(std::move(pattern));
  }
  std::ranges::for_each(joined, &Pattern::normalise);
  return joined;
}

} // namespace tornado::runtime
