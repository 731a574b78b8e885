#include "Clauses.h"

#include "tornado/Support/Refusal.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

enum class Meaning {
  Construct, ///< Part of the construct's name.
  Nest,      ///< How many loops it speaks of.
  Condition, ///< Whether the loop is parallel in this run.
  Sharing,   ///< Which variables have copies. `DataSharing` gives those their meaning.
  Mapping,   ///< Where data lies, which means nothing where memory is shared.
  Tuning,    ///< How work is shared out or waited for, on which no result may depend.
  Workers,   ///< The same, unless there is only one of them.
  Schedule,  ///< The same, unless it says which iterations run in order on one thread.
  Order,     ///< Some iterations keep their order.
};

struct Row {
  Meaning meaning;
  StringRef openMp, openAcc;
};

constexpr Row clauseTable[] = {
    {Meaning::Construct, "parallel for simd loop distribute teams target taskloop master masked",
     "parallel kernels loop independent"},
    {Meaning::Nest, "collapse", "collapse tile"},
    {Meaning::Condition, "if", "if"},
    {Meaning::Sharing,
     "shared private firstprivate lastprivate linear reduction default defaultmap",
     "private firstprivate reduction"},
    {Meaning::Mapping, "map is_device_ptr has_device_addr device",
     "copy copyin copyout create present no_create deviceptr attach default pcopy pcopyin pcopyout "
     "pcreate present_or_copy present_or_copyin present_or_copyout present_or_create"},
    {Meaning::Tuning,
     "nowait proc_bind simdlen aligned nontemporal order bind grainsize priority untied mergeable "
     "final nogroup",
     "gang worker vector num_workers vector_length async wait"},
    {Meaning::Workers, "num_threads num_teams thread_limit num_tasks", "num_gangs"},
    {Meaning::Schedule, "schedule dist_schedule", ""},
    {Meaning::Order, "safelen", "seq auto serial"},
};

std::optional<Meaning> meaningOf(const Clause &clause, const Directive &directive) {
  for (const Row &row : clauseTable)
    if (llvm::is_contained(llvm::split(directive.isOpenAcc ? row.openAcc : row.openMp, ' '),
                           clause.name))
      return row.meaning;
  return std::nullopt;
}

bool hasKnownArguments(const Clause &clause) {
  auto hasOnly = [](ArrayRef<std::string> words, std::initializer_list<StringRef> known) {
    return llvm::all_of(words, [&](StringRef word) { return llvm::is_contained(known, word); });
  };
  if (clause.name == "reduction")
    return clause.beforeColon().size() == 1 &&
           hasOnly(clause.beforeColon(), {"+", "-", "*", "&", "|", "^", "&&", "||", "min", "max"});
  if (clause.name == "default")
    return clause.arguments.size() == 1;
  if (clause.name == "bind")
    return hasOnly(clause.arguments, {"teams", "parallel"});
  if (clause.name == "defaultmap")
    return hasOnly(clause.arguments, {"tofrom", ":", "scalar"});
  if (clause.name == "lastprivate")
    return hasOnly(clause.beforeColon(), {"conditional"});
  // A `strict` size of tasks fixes which iterations run in order.
  return clause.name != "grainsize" || clause.beforeColon().empty();
}

bool keepsSomeOrder(const Clause &clause, const Directive &directive) {
  switch (meaningOf(clause, directive).value_or(Meaning::Order)) {
  case Meaning::Order:
    return true;
  case Meaning::Schedule: {
    ArrayRef<std::string> kindAndChunk = clause.afterColon();
    if (llvm::is_contained(kindAndChunk, "static"))
      return kindAndChunk.size() > 1;
    return kindAndChunk.size() > 1 && (kindAndChunk.size() != 3 || kindAndChunk.back() != "1");
  }
  default:
    return false;
  }
}

} // namespace

void refuseUnknownClauses(const Directive &directive, const Source &source) {
  for (const Clause &clause : directive.clauses) {
    if (clause.name == "ordered")
      throw Refusal{Reason::Dependence, source.placeOf(directive.keyword),
                    "its 'ordered' clause has iterations wait for each other"};
    bool isKnown = meaningOf(clause, directive).has_value();
    // A clause that the host compiler ignores cannot change the sequential result.
    if (!isKnown || (source.isLive(directive) && !hasKnownArguments(clause)))
      throw Refusal{Reason::OtherConstruct, source.placeOf(directive.keyword),
                    "Tornado has no meaning for " +
                        quote(isKnown ? clause.name + '(' + llvm::join(clause.arguments, "") + ')'
                                      : clause.name)};
  }
}

bool promisesIndependence(const Directive &directive) {
  // `simd` alone allows an iteration to use what an earlier one has written.
  return directive.hasAny({"for", "loop", "distribute", "taskloop"}) && !hasOneWorker(directive) &&
         llvm::none_of(directive.clauses,
                       [&](const Clause &clause) { return keepsSomeOrder(clause, directive); });
}

bool hasOneWorker(const Directive &directive) {
  return llvm::any_of(directive.clauses, [&](const Clause &clause) {
    return meaningOf(clause, directive) == Meaning::Workers &&
           clause.arguments == std::vector<std::string>{"1"};
  });
}

bool hasStaticSchedule(const Directive &directive) {
  const Clause *schedule = directive.find("schedule");
  return schedule && llvm::is_contained(schedule->arguments, "static");
}

} // namespace tornado
