// Huge terms could take a shared sum out of range in another order than the loop's. So work-items
// leave them out, and the first to meet one runs the whole loop again, and adds only those. Giving
// up instead would make the host wait for each launch.
#include "Access.h"
#include "Skeleton.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;
using AccessKind = tornado::bundle::Access::Kind;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {

/// Whether its terms come out the same without its writes, if those miss what it only reads.
static bool canBeReplayed(const bundle::Kernel &kernel) {
  return kernel.carried == bundle::Carried::Nothing &&
         none_of(kernel.accesses, [&](const bundle::Access &access) {
           return access.kind == AccessKind::Reread || access.kind == AccessKind::Atomic ||
                  kernel.arrays[access.array].storage >= bundle::Storage::Private;
         });
}

std::string VariantPrinter::hugeTerms(Function &body) {
  std::set<std::string> switches;
  for (const MemoryAccess &access : MemoryAccess::allIn(body))
    if (std::optional<Index> tag = tagOf(access.instruction, Tag::Access))
      if (const bundle::Access &described = kernel.accesses[*tag];
          kernel.arrays[described.array].mayBeContended && isSumOfReals(described, access.type))
        switches.insert(switchFor("ATOMIC", described.array));
  program.replaysHugeTerms = !switches.empty() && canBeReplayed(kernel);
  if (!program.replaysHugeTerms)
    return "";

  program.require("fail");
  SaveAndRestore replaying(program.isReplaying, true);
  SaveAndRestore withoutBins(binParameters, std::string());
  program.expose(Field::Ticket, "TICKET");
  program.expose(Field::TicketPlace, "TICKET_PLACE");
  return "#if " + join(switches, " || ") + '\n' + macro("AND_ARRAY_PARAMETERS", arrayParameters) +
         macro("AND_ARRAYS", arrayNames) + macro("AND_STATE", stateArgument()) +
         function("replayed", body, 1) + helperText("huge terms") + "#endif\n\n";
}

} // namespace tornado
