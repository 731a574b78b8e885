#include "Libraries/Contest.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

namespace tornado::runtime {
namespace {

/// Unlike streams, these ignore the program's locale.
std::string wordFor(double number) {
  char text[32];
  return std::string(text, std::to_chars(text, std::end(text), number).ptr) + ' ';
}

double numberIn(std::string_view word) {
  double number = 0;
  std::from_chars(word.begin(), word.end(), number);
  return std::isfinite(number) && number > 0 ? number : 0;
}

} // namespace

Contest::Contest(const std::string &earlier) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0, end = 0; (end = earlier.find(' ', begin)) != earlier.npos;
       begin = end + 1)
    words.push_back(std::string_view(earlier).substr(begin, end - begin));
  if (words.size() % 3 != 2)
    return;
  gainedEarlier = numberIn(words[0]);
  earlierSetUpSeconds = numberIn(words[1]);
  for (std::size_t at = 2; at < words.size(); at += 3)
    if (double seconds = numberIn(words[at + 2]); seconds > 0)
      timings[{std::string(words[at]), words[at + 1] == "library" ? Library : Rival}] = {seconds};
}

std::string Contest::remembered() const {
  constexpr double negligibleSeconds = 0.01;
  if (timedSeconds + gained + gainedEarlier + setUpSeconds < negligibleSeconds)
    return "";
  std::string text =
      wordFor(gained) + wordFor(setUpSeconds > 0 ? setUpSeconds : earlierSetUpSeconds);
  for (const auto &[key, timing] : timings)
    text +=
        key.first + (key.second == Library ? " library " : " rival ") + wordFor(timing.secondsEach);
  return text;
}

std::optional<double> Contest::secondsOf(Side side, const std::string &shape) const {
  auto found = timings.find({shape, side});
  return found == timings.end() ? std::nullopt : std::optional(found->second.secondsEach);
}

bool Contest::wantsTiming(Side side, const std::string &shape) const {
  constexpr unsigned enough = 3;
  auto found = timings.find({shape, side});
  return found == timings.end() || found->second.count < enough;
}

void Contest::noteTiming(Side side, const std::string &shape, double operations, double seconds) {
  Timing &timing = timings[{shape, side}];
  // Page faults and other programs only ever add time.
  timing.secondsEach =
      timing.count++ ? std::min(timing.secondsEach, seconds / operations) : seconds / operations;
  timedSeconds += seconds;
}

bool Contest::paysForSetUp(double gain, double guessedSetUpSeconds) {
  if (gain <= 0)
    return isSetUp;
  gained += gain;
  return isSetUp =
             isSetUp || std::max(gained, gainedEarlier) >=
                            (earlierSetUpSeconds > 0 ? earlierSetUpSeconds : guessedSetUpSeconds);
}

bool Contest::betsOnCopies(double gain, double copySeconds) {
  if (double profit = gain - copySeconds; profit > 0) {
    debt -= profit;
    if (debt <= 0)
      patience = 1;
    return true;
  }
  credit += std::max(gain, 0.0);
  if (gain <= 0 || credit < copySeconds * patience)
    return false;
  credit = 0;
  debt = copySeconds - gain;
  patience *= 2;
  return true;
}

} // namespace tornado::runtime
