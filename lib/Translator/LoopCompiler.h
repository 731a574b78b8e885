#ifndef TORNADO_LIB_TRANSLATOR_LOOPCOMPILER_H
#define TORNADO_LIB_TRANSLATOR_LOOPCOMPILER_H

#include "Views.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Transforms/Lowering.h"
#include "tornado/Translator/Translator.h"

namespace tornado {

/// Makes kernels of the outlined loops of one module, and tells the user how that went.
class LoopCompiler {
public:
  LoopCompiler(llvm::Module &module, GlobalFinder findGlobal, Reporter &reporter,
               const ReportOptions &options);

  /// Fills in the loop's kernel. `depth` is that of a fusion's nests. Throws Refusal.
  void compile(bundle::Loop &loop, const Place &place, const Outlined &outlined,
               FloatingPoint floatingPoint, unsigned depth = 1);
  /// Looks at an unmarked loop without making its kernel, and adds the arrays that it takes to be
  /// distinct to `keptApart`. Throws Refusal.
  Judgement judge(const Place &place, const Outlined &outlined, std::vector<ArrayPair> &keptApart);

private:
  void makeKernel(bundle::Loop &loop, const Place &place, const Outlined &outlined,
                  FloatingPoint floatingPoint, unsigned depth);
  void supply(const std::string &function);

  llvm::Module &module;
  Lowering lowering;
  Reporter &reporter;
  const ReportOptions &options;
  bool hasLibrary = false;
};

/// Records and reports that the loop stays on the host.
void refuse(bundle::Loop &loop, const Place &place, const Refusal &refusal, Reporter &reporter,
            const ReportOptions &options);

} // namespace tornado

#endif
