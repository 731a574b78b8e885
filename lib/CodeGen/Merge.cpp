// The kernel that runs after a loop whose work-items have had copies of arrays.
#include "Skeleton.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {

std::string VariantPrinter::merge() {
  std::string statements;
  for (Index index = 0; index < kernel.arrays.size(); ++index) {
    const bundle::Array &array = kernel.arrays[index];
    if (array.storage != bundle::Storage::Scratch && !array.wantsPartialSums)
      continue;
    program.require("fail");
    program.require(array.wantsPartialSums ? "merged sums" : "merged scratch");
    program.expose(Field::Items, "ITEMS");
    std::string copies = "work + " + program.parameter(Field::Side, index),
                size = program.parameter(Field::SideSize, index),
                low = program.parameter(Field::Low, index), base = baseOf(program, index);
    statements +=
        array.wantsPartialSums
            ? "  MERGE_SUMS(" + join_items(", ", std::to_string(index),
                                           memoryTypeName(program.elementTypes[index]), copies,
                                           size, join_items(" + ", base, low),
                                           program.parameter(Field::High, index) + " - " + low)
            : "  MERGE_SCRATCH(" + join_items(", ", copies, size, std::to_string(array.granule),
                                              join_items("", base, " + (", low, " & -8)"));
    statements += ")\n";
  }
  return statements.empty() ? ""
                            : "kernel void merge(PARAMETERS, global char *work" + buffers +
                                  ") {\n" + statements + "}\n\n";
}

} // namespace tornado
