// The variant of an explicit kernel.
#include "Skeleton.h"

using namespace llvm;

namespace tornado {

PrintedVariant VariantPrinter::workItem(Function &body) {
  std::string variables, parameters;
  for (auto [variable, name] : zip(code.groupVariables, program.groupNames)) {
    variables +=
        listItem({name, std::to_string(std::max<std::uint64_t>(1, divideCeil(variable.size, 4))),
                  std::to_string(std::max<std::uint64_t>(variable.alignment, 4))});
    parameters += ", local i32 *" + name;
  }
  return {VariantKind::Explicit,
          0,
          {function("work_item", body, counters.size(), parameters) +
           macro("EACH_GROUP_VARIABLE(X)", variables)}};
}

} // namespace tornado
