// The frame of an explicit kernel.
#include "Frame.h"

#include "ControlFlow.h"
#include "tornado/Support/Text.h"

using namespace llvm;

namespace tornado {

PrintedVariant FramePrinter::workItem(Function &body) {
  std::string variables, parameters, arguments;
  for (auto [variable, name] : zip(code.groupVariables, program.groupNames)) {
    variables +=
        fill("  local i32 ${name}[${words}] __attribute__((aligned(${alignment})));\n",
             {{"name", name},
              {"words", std::to_string(std::max<std::uint64_t>(1, divideCeil(variable.size, 4)))},
              {"alignment", std::to_string(std::max<std::uint64_t>(variable.alignment, 4))}});
    parameters += ", local i32 *" + name;
    arguments += ", " + name;
  }
  std::string ids;
  for (auto [level, counter] : enumerate(counters))
    ids += "  counter_t " + counter + " = get_global_id(" +
           std::to_string(counters.size() - 1 - level) + ");\n";
  StatementPrinter statements(program, body, program.names, counters, {});
  std::string text = head("work_item", counters.size(), parameters.c_str()) +
                     printBody(body, statements) +
                     R"(}

__attribute__((reqd_work_group_size(GROUP_0, GROUP_1, GROUP_2)))
kernel void run(GIVEN, global char *work)" +
                     buffers + ") {\n  TAKE_PARAMETERS;\n" + variables + ids +
                     call("work_item", counters.size(), 2, arguments.c_str()) + "}\n";
  return {VariantKind::Explicit, 0, {text}};
}

} // namespace tornado
