// The frame of a wavefront. Each launch takes one anti-diagonal of square tiles.
#include "ControlFlow.h"
#include "Frame.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace tornado {

std::string FramePrinter::wavefront(Function &body) {
  SaveAndRestore withoutBinParameters(binParameters, std::string());
  SaveAndRestore withoutBinArguments(binArguments, std::string());
  StatementPrinter statements(program, body, program.names, counters, {});
  return head("iteration", 2) + printBody(body, statements) + "}\n\n" + kernelStart() +
         fill(helperText("wavefront"),
              {{"wave", program.parameter(bundle::Parameter::Kind::Wave, 0)},
               {"rows", counts[0]},
               {"columns", counts[1]},
               {"row", counters[0]},
               {"column", counters[1]},
               {"iteration", call("iteration", 2, 6)},
               {"innerIteration", call("iteration", 2, 8)}}) +
         kernelEnd();
}

} // namespace tornado
