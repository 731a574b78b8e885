#include "Device/PtxRepair.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace tornado::runtime {
namespace {

/// An instruction that adds a constant, as views of the program's text.
struct Addition {
  std::string_view line, result, operand;
  std::int64_t constant = 0;

  std::int32_t low() const { return std::int32_t(constant); }
  /// What remains once `low` has been added with its sign.
  std::int32_t high() const { return std::int32_t((std::uint64_t(constant) - low()) >> 32); }
};

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0, begin = 0;
       (begin = text.find_first_not_of(separators, end)) != text.npos;) {
    end = text.find_first_of(separators, begin);
    pieces.push_back(text.substr(begin, end - begin));
  }
  return pieces;
}

std::optional<Addition> additionIn(std::string_view line) {
  std::vector<std::string_view> words = piecesOf(line, " \t,;");
  if (words.size() < 4)
    return std::nullopt;
  bool adds = words[0] == "add.s64" || words[0] == "mad.lo.s64" || words[0].starts_with("mad.wide");
  if (!adds && words[0] != "sub.s64")
    return std::nullopt;
  Addition addition{line, words[1], adds ? words.back() : words[2]};
  bool isConstant =
      std::from_chars(addition.operand.begin(), addition.operand.end(), addition.constant).ec ==
      std::errc();
  return isConstant ? std::optional(addition) : std::nullopt;
}

} // namespace

std::optional<std::string> repairPtx(std::string_view ptx) {
  std::vector<Addition> additions;
  std::map<std::int32_t, std::set<std::int32_t>> highHalves;
  for (std::string_view line : piecesOf(ptx, "\n"))
    if (std::optional<Addition> addition = additionIn(line)) {
      additions.push_back(*addition);
      highHalves[addition->low()].insert(addition->high());
    }
  std::erase_if(additions, [&](const Addition &addition) {
    return addition.high() == 0 || highHalves[addition.low()].size() == 1;
  });
  if (additions.empty())
    return std::nullopt;

  std::string repaired;
  std::string_view::iterator done = ptx.begin();
  for (const Addition &addition : additions) {
    repaired.append(done, addition.operand.begin())
        .append(std::to_string(addition.low()))
        .append(addition.operand.end(), addition.line.end())
        .append(" { .reg .b32 low, high; mov.b64 {low, high}, ")
        .append(addition.result)
        .append("; add.s32 high, high, ")
        .append(std::to_string(addition.high()))
        .append("; mov.b64 ")
        .append(addition.result)
        .append(", {low, high}; }");
    done = addition.line.end();
  }
  return repaired.append(done, ptx.end());
}

} // namespace tornado::runtime
