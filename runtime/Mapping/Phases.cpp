#include "Mapping/Phases.h"

namespace tornado::runtime {

std::string definitionsFor(const Phases &phases, bool keepsAlignment) {
  constexpr const char *kinds[] = {"EVERYONE", "LEADER", "ON_GRID", "SPREAD", "DIVIDED"};
  constexpr const char *ways[] = {"0", "RISING", "FALLING"};
  constexpr const char *spaces[] = {"private", "local", "global"};
  std::string text;
  auto define = [&](const std::string &name, const std::string &value) {
    text += " -D" + name + '=' + value;
  };
  define("CREW_BITS", std::to_string(phases.crewBits));
  define("MEETS", phases.meets ? "1" : "0");
  define("STAGED", phases.isStaged ? "1" : "0");
  define("KEEPS_SCRATCH", phases.keepsScratch() ? "1" : "0");
  for (std::size_t index = 0; index < phases.loops.size(); ++index) {
    const LoopMapping &loop = phases.loops[index];
    std::string mapping = kinds[int(loop.kind)];
    mapping += loop.isFencedBefore ? "+FENCED_BEFORE" : "";
    mapping += loop.isFencedAfter ? "+FENCED_AFTER" : "";
    mapping += loop.fencesStores ? "+FENCED_STORES" : "";
    mapping += loop.repeatsStep ? "+REPEATS_STEP" : "";
    mapping += loop.hasSingleStep ? "+SINGLE_STEP" : "";
    mapping += loop.fitsInner ? "+FITS_INNER" : "";
    mapping += loop.reservedBits ? "+RESERVED*" + std::to_string(loop.reservedBits) : "";
    define("LOOP_" + std::to_string(index), mapping);
    auto [length, lead] = loop.rounds;
    define("STEPS_" + std::to_string(index), length > 1 ? "IN_ROUNDS" : "ONE_BY_ONE");
    if (length > 1) {
      define("ROUND_" + std::to_string(index), std::to_string(length));
      define("LEAD_" + std::to_string(index), std::to_string(lead));
    }
    if (loop.isUnrolled)
      define("UNROLLS_" + std::to_string(index), "1");
  }
  if (!phases.strips.empty())
    define("LONGEST_STRIP", std::to_string(phases.longestStrip));
  for (std::size_t index = 0; index < phases.strips.size(); ++index) {
    auto [way, singles, stepsBack] = phases.strips[index];
    std::string use = ways[int(way)];
    if (stepsBack)
      use += "+STEPS_BACK*" + std::to_string(*stepsBack + 1);
    else if (way != StripUse::Way::Unused)
      use += "+SINGLES*" + (singles && keepsAlignment ? std::to_string(*singles) : "LONGEST_STRIP");
    define("STRIP_" + std::to_string(index), use);
  }
  for (std::size_t index = 0; index < phases.scratch.size(); ++index) {
    const ScratchHome &home = phases.scratch[index];
    std::string number = std::to_string(index);
    define("SPACE_" + number, spaces[int(home.space)]);
    define("HOME_" + number, home.space == ScratchHome::Space::Slice ? "IN_SLICE" : "ON_CHIP");
    define("LOW_" + number, std::to_string(home.low));
    define("HIGH_" + number, std::to_string(home.high));
    define("PLACE_" + number, std::to_string(home.place));
    define("SIZE_" + number, std::to_string(home.bytes));
    define("INTERLEAVED_" + number,
           std::to_string(home.space == ScratchHome::Space::Slice ? phases.interleaved : 1) + 'L');
    define("KEPT_" + number, home.isKept ? "1" : "0");
    define("RECOMPUTED_" + number, home.isRecomputed ? "1" : "0");
  }
  return text;
}

} // namespace tornado::runtime
