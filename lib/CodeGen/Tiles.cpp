// The variants of a contraction. Its parts become functions of one point.
#include "Skeleton.h"

#include "ControlFlow.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace tornado {

PrintedVariants VariantPrinter::tiled(const TileParts &parts) {
  const std::size_t carriedCount = parts.slots.size() - parts.inputs.size();
  auto slots = [&](std::size_t first, std::size_t end) {
    std::string parameters;
    for (std::size_t slot = first; slot < end; ++slot)
      parameters += ", " + typeName(parts.slots[slot]) + " *slot" + std::to_string(slot);
    return parameters;
  };
  auto print = [&](Function &part, const std::string &head, bool hasRow) {
    StatementPrinter statements(program, part, program.names, {"row", "column", "step"}, {});
    return "INLINE void " + head + ") {\n" + (hasRow ? "  row += SKIPPED;\n" : "") +
           printBody(part, statements) + "}\n\n";
  };
  for (Type *type : parts.slots)
    program.noteType(type);

  std::string arrays = "(PARAMETERS, global char *work" + arrayParameters,
              point = arrays + ", counter_t row, counter_t column" + slots(0, carriedCount);
  // The runtime chooses tiles only when no access is checked, so nothing reads the stamp.
  std::string text = macro("stamp", "0L") + print(*parts.start, "start_point" + point, true);
  text += print(*parts.step, "step_point(PARAMETERS" + slots(0, parts.slots.size()), false);
  text += print(*parts.end, "end_point" + point, true);

  std::string carried, inputs;
  for (std::size_t slot = 0; slot < carriedCount; ++slot)
    carried += listItem({std::to_string(slot), typeName(parts.slots[slot])});
  for (auto [index, input] : enumerate(parts.inputs)) {
    bool isColumn = kernel.tiled.inputs[index].isColumn;
    std::size_t slot = carriedCount + index;
    text += print(*input,
                  "input" + std::to_string(index) + arrays +
                      (isColumn ? ", counter_t column" : ", counter_t row") + ", counter_t step" +
                      slots(slot, slot + 1),
                  !isColumn);
    inputs += listItem(
        {std::to_string(index), typeName(parts.slots[slot]), isColumn ? "OF_COLUMNS" : "OF_ROWS"});
  }

  auto countOf = [&](Index region) {
    return program.parameter(kernel.regions[region].node,
                             Type::getInt64Ty(code.function.getContext()));
  };
  text += macro("EACH_CARRIED(X)", carried) + macro("EACH_INPUT(X)", inputs);
  text += macro("COLUMN_COUNT", countOf(kernel.tiled.columns));
  text += macro("ROW_COUNT", join(ArrayRef(counts).take_front(kernel.tiled.rowLevels), " * "));
  text +=
      macro("STEP_COUNT", join(to_vector(map_range(kernel.tiled.steps, countOf)), " * ")) + '\n';
  program.require("tile");
  return {{VariantKind::Tiles, 0, {text}}, {VariantKind::CoarseTiles, 0, {text}}};
}

} // namespace tornado
