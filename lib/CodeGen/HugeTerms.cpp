// Huge terms could take a shared sum out of range in another order than the loop's. So work-items
// leave them out, and the first to meet one runs the whole loop again, and adds only those. Giving
// up instead would make the host wait for each launch.
#include "Access.h"
#include "ControlFlow.h"
#include "Frame.h"
#include "State.h"
#include "tornado/Support/Text.h"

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

std::string FramePrinter::hugeTerms(Function &body) {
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
  StatementPrinter statements(program, body, program.names, counters, {});
  return "#if " + join(switches, " || ") + '\n' + head("replayed", 1) +
         printBody(body, statements) +
         fill(R"(}

// Parameters that went by value would be put on the stack at the start of each work-item.
#ifdef p
#define ADD_HUGE_TERMS add_huge_terms(PASS, work${arrays});
static __attribute__((noinline)) void add_huge_terms(PARAMETERS, global char *work${parameters}) {
#else
#define ADD_HUGE_TERMS { const parameters_t given = p; add_huge_terms(&given, work${arrays}); }
static __attribute__((noinline)) void add_huge_terms(const parameters_t *given, global char *work${parameters}) {
  const parameters_t p = *given;
#endif
${state}#pragma unroll 1
  for (counter_t at = 0; at < (counter_t)${count}; ++at)
    replayed(PASS, work${arrays}, at, 0${s});
}

#define MEET_HUGE_TERM \
  if (!${ticket}) \
    NOTE_FAULT(ORDER); \
  else if (atomic_xchg((global uint *)(work + ${place}), (uint)${ticket}) != ${ticket}) \
    ADD_HUGE_TERMS
#endif

)",
              {{"parameters", arrayParameters},
               {"arrays", arrayNames},
               {"count", counts[0]},
               {"state", hasState(code) ? "  state_t s = start(PASS);\n" : ""},
               {"s", hasState(code) ? ", &s" : ""},
               {"ticket", program.parameter(Field::Ticket, 0)},
               {"place", program.parameter(Field::TicketPlace, 0)}});
}

} // namespace tornado
