// The frame of a wavefront. Each launch takes one anti-diagonal of square tiles.
#include "ControlFlow.h"
#include "Frame.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace tornado {

PrintedVariants FramePrinter::wavefront(Function &body) {
  SaveAndRestore withoutBinParameters(binParameters, std::string());
  SaveAndRestore withoutBinArguments(binArguments, std::string());
  StatementPrinter statements(program, body, program.names, counters, {});
  std::string start = head("iteration", 2) + printBody(body, statements) + "}\n\n" + kernelStart();
  start += fill(helperText("wavefront start"),
                {{"wave", program.parameter(bundle::Parameter::Kind::Wave, 0)},
                 {"rows", counts[0]},
                 {"columns", counts[1]}});
  auto frame = [&](const char *part, unsigned indent) {
    return fill(helperText(part), {{"row", counters[0]},
                                   {"column", counters[1]},
                                   {"iteration", call("iteration", 2, indent)}});
  };
  std::string end = kernelEnd();
  return {{VariantKind::Wavefront, 0, {start, frame("wavefront for groups", 8), end}},
          {VariantKind::CoarseWavefront, 0, {start, frame("wavefront for cores", 6), end}}};
}

} // namespace tornado
