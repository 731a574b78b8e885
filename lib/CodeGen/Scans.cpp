// The frame of a scan.
#include "ControlFlow.h"
#include "Frame.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace tornado {

PrintedVariants FramePrinter::scan(Function &body, Function &increment) {
  SaveAndRestore withoutBinParameters(binParameters, std::string());
  SaveAndRestore withoutBinArguments(binArguments, std::string());
  std::string text, take, initials;
  for (auto [name, function] : {std::pair{"increment", &increment}, {"iteration", &body}}) {
    StatementPrinter statements(program, *function, program.names, counters, {});
    text += head(name, 1) + printBody(*function, statements) + "}\n\n";
  }
  for (auto [field, name] : zip(code.state, program.stateNames))
    if (field.isScanned) {
      take += fill("  to->${name} = from.${name};\n", {{"name", name}});
      initials += "  before." + name + " = " + program.parameter(field.initial, field.type) + ";\n";
    }
  text += fill(helperText("scan start"),
               {{"partials", program.parameter(bundle::Parameter::Kind::Partials, 0)},
                {"take", take},
                {"buffers", buffers},
                {"count", counts[0]},
                {"counter", counters[0]},
                {"start", kernelStart()},
                {"initials", initials},
                {"increment", call("increment", 1, 4)}});
  std::string forGroups =
      fill(helperText("scan for groups"), {{"counter", counters[0]},
                                           {"increment", call("increment", 1, 6)},
                                           {"iteration", call("iteration", 1, 6)}});
  std::string forCores = fill(helperText("scan for cores"),
                              {{"counter", counters[0]}, {"iteration", call("iteration", 1, 4)}});
  std::string end = helperText("scan end") + kernelEnd();
  return {{VariantKind::Scan, 0, {text, forGroups, end}},
          {VariantKind::CoarseScan, 0, {text, forCores, end}}};
}

} // namespace tornado
