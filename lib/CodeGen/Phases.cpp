// The frame of a tree of loops. The runtime defines each loop's mapping, and the home of each
// scratch array.
#include "ControlFlow.h"
#include "Frame.h"
#include "State.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

struct ScratchText {
  std::string parameters, arguments, homes, fetch, store;
};

/// With the width of its elements, the device's compiler can keep an array in registers.
std::string elementOf(const bundle::Kernel &kernel, Index scratch) {
  unsigned size = 1;
  for (const bundle::Access &access : kernel.accesses)
    size = std::max(size, access.array == kernel.phased.scratch[scratch].array ? access.size : 0);
  for (const bundle::Access &access : kernel.phased.localAccesses)
    size = std::max(size, access.array == scratch ? access.size : 0);
  return 'i' + std::to_string(8 * size);
}

ScratchText printScratch(Program &program) {
  const bundle::Kernel &kernel = program.code.kernel;
  ScratchText text;
  for (auto [index, scratch] : enumerate(kernel.phased.scratch)) {
    std::string number = std::to_string(index), name = program.scratchNames[index];
    text.parameters += ", " + switchFor("SPACE", index) + " char *" + name;
    text.arguments += ", " + name;
    text.homes +=
        fill(helperText("scratch home"), {{"number", number},
                                          {"name", name},
                                          {"type", elementOf(kernel, index)},
                                          {"slices", program.parameter(Field::Slices, 0)}});
    if (scratch.isUnusedAfter)
      continue;
    // The last iteration writes all that any does, and leaves that in the host's array.
    std::string type = 'i' + std::to_string(8 * kernel.arrays[scratch.array].granule);
    auto copy = [&, array = scratch.array](const char *pattern) {
      std::string own = fill("*(SPACE_${number} ${type} *)(${name} + byte)",
                             {{"number", number}, {"type", type}, {"name", name}});
      std::string hosts = fill("*(global ${type} *)(buffer${array} + ${origin} + byte)",
                               {{"type", type},
                                {"array", std::to_string(array)},
                                {"origin", program.parameter(Field::Origin, array)}});
      return fill(helperText("kept scratch"),
                  {{"number", number},
                   {"type", type},
                   {"copy", fill(pattern, {{"own", own}, {"hosts", hosts}})}});
    };
    text.fetch += copy("${own} = ${hosts}");
    text.store += copy("${hosts} = ${own}");
  }
  return text;
}

} // namespace

PrintedVariant FramePrinter::phased(Function &body) {
  SaveAndRestore printing(program.isPhased, true);
  SaveAndRestore withoutBins(binParameters, std::string());
  program.require("crew");
  program.require("mappings");

  // A loop that the launch keeps off the grid has a count of 1 there.
  Names names = program.names;
  std::vector<std::string> places{counters[0]}, lengths{counts[0]};
  std::string parameters;
  for (const bundle::TreeLoop &loop : drop_begin(kernel.phased.loops))
    if (loop.freedom == bundle::TreeLoop::Freedom::Dimension) {
      lengths.push_back(program.parameter(Field::Count, places.size()));
      parameters += ", counter_t " + places.emplace_back(names.take("place"));
    }
  ScratchText scratch = printScratch(program);
  parameters += ", counter_t member, local long *room" + scratch.parameters;
  std::string arguments = places[0] + ", at + 1" + (hasState(code) ? ", s" : "");
  for (const std::string &place : drop_begin(places))
    arguments += ", " + place;

  StatementPrinter statements(program, body, names, places, {});
  std::string steps = printBody(body, statements), variables = "#define VARIABLES(X)";
  for (auto [index, variable] : enumerate(statements.hoistedVariables()))
    variables += (index % 4 ? " " : " \\\n  ") + variable;
  std::string text =
      variables + '\n' + helperText("saved variables") +
      signature("PHASES_FUNCTION", "phases", 1, parameters + ", saved_t *saved") +
      "  BEGIN_PHASES\n" + steps + "  END_PHASES\n}\n\n" + kernelStart() +
      fill(helperText("phases"), {{"homes", scratch.homes},
                                  {"total", join(lengths, " * ")},
                                  {"counters", splitRow(places, lengths)},
                                  {"fetch", scratch.fetch},
                                  {"arguments", arguments + ", member, room" + scratch.arguments},
                                  {"store", scratch.store}}) +
      kernelEnd();
  return {VariantKind::Phases, 0, {text}};
}

} // namespace tornado
