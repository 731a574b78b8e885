// Prints a contraction: its parts as functions of one point, and a frame from Helpers.cl around
// them.
#include "Frame.h"

#include "ControlFlow.h"
#include "tornado/Support/Text.h"

using namespace llvm;

namespace tornado {
namespace {

/// Fills in a pattern for each carried value, or for each input.
class Slots {
public:
  Slots(const TileParts &parts, const bundle::TiledVariant &variant)
      : parts(parts), variant(variant), carriedCount(parts.slots.size() - parts.inputs.size()) {}

  std::string carried(const char *pattern) const {
    std::string text;
    for (unsigned slot = 0; slot < carriedCount; ++slot)
      text += fill(pattern, {{"n", std::to_string(slot)}, {"type", typeName(parts.slots[slot])}});
    return text;
  }

  std::string inputs(const char *pattern) const {
    std::string text;
    for (unsigned index = 0; index < parts.inputs.size(); ++index)
      text += input(index, pattern);
    return text;
  }

  std::string input(unsigned index, const char *pattern) const {
    bool isColumn = variant.inputs[index].isColumn;
    auto side = [&](const char *ofRows, const char *ofColumns) {
      return isColumn ? ofColumns : ofRows;
    };
    return fill(pattern, {{"n", std::to_string(carriedCount + index)},
                          {"type", typeName(parts.slots[carriedCount + index])},
                          {"along", switchFor("ALONG", index)},
                          {"size", side("TILE_ROWS", "TILE_COLUMNS")},
                          {"block", side("BLOCK_ROWS", "BLOCK_COLUMNS")},
                          {"line", side("row", "column")},
                          {"me", side("down", "across")},
                          {"first", side("top", "left")},
                          {"count", side("rows", "columns")},
                          {"extent", side("height", "width")},
                          {"before", side("", "0, ")},
                          {"after", side(", 0", "")}});
  }

private:
  const TileParts &parts;
  const bundle::TiledVariant &variant;
  unsigned carriedCount;
};

} // namespace

PrintedVariants FramePrinter::tiled(const TileParts &parts) {
  Slots slots(parts, kernel.tiled);
  for (Type *type : parts.slots)
    program.noteType(type);
  auto print = [&](Function &part, const std::string &head) {
    StatementPrinter statements(program, part, program.names, {"row", "column", "step"}, {});
    return "INLINE void " + head + ") {\n" + (&part == parts.step ? "" : "  row += SKIPPED;\n") +
           printBody(part, statements) + "}\n\n";
  };
  const char *slot = ", ${type} *slot${n}";
  std::string point = "(PARAMETERS, global char *work" + arrayParameters +
                      ", counter_t row, counter_t column, counter_t step";
  // The runtime chooses tiles only when no access is checked, so nothing reads the stamp.
  std::string text =
      "#define stamp 0L\n" + print(*parts.start, "start_point" + point + slots.carried(slot)) +
      print(*parts.step, "step_point(PARAMETERS" + slots.carried(slot) + slots.inputs(slot)) +
      print(*parts.end, "end_point" + point + slots.carried(slot));
  for (auto [index, input] : enumerate(parts.inputs))
    text += print(*input, slots.input(index, "input${n}") + point + slots.input(index, slot));

  Type *count = Type::getInt64Ty(code.function.getContext());
  std::string columns = program.parameter(kernel.regions[kernel.tiled.columns].node, count),
              steps = program.parameter(kernel.regions[kernel.tiled.steps].node, count),
              points = slots.carried(", &carried${n}[row][column]");
  program.require("this processor");
  std::string forCores =
      fill(helperText("tiles for cores"),
           {{"buffers", buffers},
            {"bufferNames", bufferNames},
            {"rows", counts[0]},
            {"columns", columns},
            {"steps", steps},
            {"points", points},
            {"declarations",
             slots.carried("  ${type} tile${n}[TILE_ROWS][TILE_COLUMNS], "
                           "carried${n}[BLOCK_ROWS][BLOCK_COLUMNS];\n") +
                 slots.inputs("  ${type} packed${n}[${size} / ${block}][TILE_STEPS][${block}] "
                              "__attribute__((aligned(64)));\n")},
            {"tile", slots.carried(", &tile${n}[row][column]")},
            {"pack", slots.inputs(R"(    for (int at = 0; at < ${extent}; at += ${block})
      if (at + ${block} <= ${extent})
        EACH(step, depth) UNROLLED(line, ${block})
          input${n}(ARRAYS, ${before}${first} + at + line${after}, next + step, &packed${n}[at / ${block}][step][line]);
      else
        EACH(step, depth) EACH(line, ${block})
          input${n}(ARRAYS, ${before}${first} + min(at + line, ${extent} - 1)${after}, next + step, &packed${n}[at / ${block}][step][line]);
)")},
            {"take", slots.carried("        EACH_POINT carried${n}[row][column] = tile${n}[down + "
                                   "row][across + column];\n")},
            {"operands", slots.inputs(", &packed${n}[${me} / ${block}][step][${line}]")},
            {"give", slots.carried("        EACH_POINT tile${n}[down + row][across + column] = "
                                   "carried${n}[row][column];\n")}});
  std::string forGroups = fill(
      helperText("tiles for groups"),
      {{"buffers", buffers},
       {"rows", counts[0]},
       {"columns", columns},
       {"steps", steps},
       {"points", points},
       {"declarations",
        slots.carried("  ${type} carried${n}[TILE_ROWS / 16][TILE_COLUMNS / 16];\n") +
            slots.inputs(
                "  local ${type} tile${n}[2][TILE_STEPS][${size} + 4] "
                "__attribute__((aligned(32)));\n"
                "  ${type} fetched${n}[${size} * TILE_STEPS / 256], own${n}[${size} / 16];\n")},
       {"fetch",
        slots.inputs(
            "  UNROLLED(at, ${size} * TILE_STEPS / 256) input${n}(ARRAYS, ${before}min(${first} + "
            "FETCHED_LINE(${along}, ${size}), ${count} - 1)${after}, "
            "limit(next + FETCHED_STEP(${along}, ${size})), &fetched${n}[at]); \\\n")},
       {"store", slots.inputs("    UNROLLED(at, ${size} * TILE_STEPS / 256)\n      "
                              "tile${n}[side][FETCHED_STEP(${along}, "
                              "${size})][FETCHED_LINE(${along}, ${size})] = fetched${n}[at];\n")},
       {"read", slots.inputs("  UNROLLED(at, ${size} / 64) vstore4(*(local ${type}4 "
                             "*)&tile${n}[side][step][at * 64 + ${me} * 4], at, own${n}); \\\n")},
       {"operands", slots.inputs(", &own${n}[${line}]")}});
  return {{VariantKind::Tiles, 0, {text, forGroups}},
          {VariantKind::CoarseTiles, 0, {text, forCores}}};
}

} // namespace tornado
