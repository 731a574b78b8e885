// The variants of a tree of loops. The runtime defines each loop's mapping, and the home of each
// scratch array.
#include "ControlFlow.h"
#include "Skeleton.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

/// With the width of its elements, the device's compiler can keep an array in registers.
unsigned widthOf(const bundle::Kernel &kernel, Index scratch) {
  unsigned size = 1;
  for (const bundle::Access &access : kernel.accesses)
    size = std::max(size, access.array == kernel.phased.scratch[scratch].array ? access.size : 0);
  for (const bundle::Access &access : kernel.phased.localAccesses)
    size = std::max(size, access.array == scratch ? access.size : 0);
  return size;
}

/// Whether all accesses to it are to whole elements, which can then lie apart.
bool hasOneElementType(const bundle::Kernel &kernel, Index scratch, Function &body) {
  return all_of(MemoryAccess::allIn(body), [&](const MemoryAccess &access) {
    return scratchOf(kernel, *access.instruction) != scratch ||
           (access.size() == widthOf(kernel, scratch) && isToWholeElement(access));
  });
}

std::string listScratch(Program &program, Function &body) {
  const bundle::Kernel &kernel = program.code.kernel;
  std::string distances, all, kept;
  for (auto [index, scratch] : enumerate(kernel.phased.scratch)) {
    std::string number = std::to_string(index), name = program.scratchNames[index];
    distances +=
        macro(switchFor("APART", index),
              hasOneElementType(kernel, index, body) ? switchFor("INTERLEAVED", index) : "1");
    all += listItem({number, name, 'i' + std::to_string(8 * widthOf(kernel, index))});
    if (!scratch.isUnusedAfter)
      kept +=
          listItem({number, name, 'i' + std::to_string(8 * kernel.arrays[scratch.array].granule),
                    baseOf(program, scratch.array)});
  }
  return distances + macro("EACH_SCRATCH(X)", all) + macro("EACH_KEPT(X)", kept);
}

/// With the functions that move them.
std::string listStrips(const bundle::Kernel &kernel, Function &body) {
  std::map<Index, Type *> types;
  for (const MemoryAccess &access : MemoryAccess::allIn(body))
    if (std::optional<Index> tag = tagOf(access.instruction, Tag::Access))
      types[*tag] = access.type;
  std::string list;
  SetVector<Type *> elements;
  for (auto [index, strip] : enumerate(kernel.phased.strips))
    // A load whose value is not used has gone.
    if (Type *element = types[strip.access]) {
      elements.insert(element);
      list += listItem({std::to_string(index), memoryTypeName(element)});
    }
  std::string text = elements.empty() ? "" : helperText("strips");
  for (Type *element : elements)
    text += fill(helperText("move a strip"),
                 {{"type", memoryTypeName(element)},
                  {"scalar", typeName(element)},
                  {"width", std::to_string(8 * bundle::vectorBytes / nodeBits(element))}});
  return text + macro("EACH_STRIP(X)", list);
}

std::string listVariables(ArrayRef<HoistedVariable> variables, bool areSaved) {
  std::string list;
  unsigned count = 0;
  for (const HoistedVariable &variable : variables)
    if (variable.mayOutliveMeeting == areSaved)
      list += (++count % 4 ? "" : " \\\n ") + listItem({variable.type, variable.name});
  return list;
}

/// At least the size of `saved_t`.
unsigned bytesToSave(ArrayRef<HoistedVariable> variables) {
  constexpr unsigned word = 8, row = 4 * word;
  unsigned bytes = word;
  for (const HoistedVariable &variable : variables)
    bytes += !variable.mayOutliveMeeting ? 0 : variable.type == "row_t" ? row : word;
  return bytes;
}

} // namespace

PrintedVariants VariantPrinter::phased(Function &body) {
  SaveAndRestore printing(program.isPhased, true);
  program.require("crew");
  program.require("mappings");
  program.expose(Field::Slices, "SLICES");
  program.expose(Field::Launch, "LAUNCH");
  program.expose(Field::Launches, "LAUNCHES");
  program.expose(Field::Rooms, "ROOMS");
  program.expose(Field::Waiting, "WAITING");

  Names names = program.names;
  std::vector<std::string> places{counters[0]};
  std::string placeValues = counters[0] + " = at[0]", homes;
  for (const bundle::TreeLoop &loop : drop_begin(kernel.phased.loops)) {
    if (loop.freedom != bundle::TreeLoop::Freedom::Dimension)
      continue;
    std::size_t level = places.size();
    placeValues += formatv(", {0} = at[{1}]", places.emplace_back(names.take("place")), level);
    if (level == counts.size())
      counts.push_back(program.parameter(Field::Count, level));
  }
  for (auto [index, name] : enumerate(program.scratchNames))
    homes += ", " + switchFor("SPACE", index) + " char *" + name;

  StatementPrinter statements(program, body, names, places, {});
  std::string steps = printBody(body, statements);
  kernel.phased.savedBytes = bytesToSave(statements.hoistedVariables());
  std::string text =
      helperText("rounds") + listStrips(kernel, body) + listScratch(program, body) +
      macro("SAVED_VARIABLES(X)", listVariables(statements.hoistedVariables(), true)) +
      macro("PASSING_VARIABLES(X)", listVariables(statements.hoistedVariables(), false)) +
      helperText("saved variables") + "PHASES_FUNCTION void phases(" + contextParameters() +
      ", const counter_t *at, long stamp, counter_t member, ROOM_SPACE long *room" + homes +
      ", saved_t *saved) {\n  const counter_t " + placeValues +
      ";\n  EACH_STRIP(DECLARE_STRIP)\n  BEGIN_PHASES\n" + steps + "  END_PHASES\n}\n\n";
  return {{VariantKind::Phases, 0, {text}}, {VariantKind::Stages, 0, {text}}};
}

} // namespace tornado
