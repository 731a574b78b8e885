// The frame of a scan.
#include "ControlFlow.h"
#include "Frame.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace tornado {

std::string FramePrinter::scan(Function &body, Function &increment) {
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
  return text +
         fill(helperText("scan"),
              {{"partials", program.parameter(bundle::Parameter::Kind::Partials, 0)},
               {"take", take},
               {"buffers", buffers},
               {"count", counts[0]},
               {"counter", counters[0]},
               {"start", kernelStart()},
               {"initials", initials},
               {"increment", call("increment", 1, 4)},
               {"innerIncrement", call("increment", 1, 6)},
               {"iteration", call("iteration", 1, 4)},
               {"innerIteration", call("iteration", 1, 6)}}) +
         kernelEnd();
}

} // namespace tornado
