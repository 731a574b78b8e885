#include "Adoption.h"

#include "Clauses.h"
#include "PragmaMaker.h"
#include "Reach.h"
#include "TeamsRegion.h"

using namespace clang;
using tornado::bundle::Origin;

namespace tornado {
namespace {

/// Several clauses must all hold, whichever construct each is for.
std::string conditionOf(const Directive &directive) {
  std::vector<std::string> conditions;
  for (const Clause &clause : directive.clauses)
    if (clause.name == "if")
      conditions.push_back('(' + llvm::join(clause.afterColon(), " ") + ')');
  return llvm::join(conditions, " && ");
}

bool asksOnlyForVectors(const Directive *directive) {
  return directive && directive->has("simd") &&
         !directive->hasAny({"for", "loop", "distribute", "taskloop", "target"});
}

class Adopter {
public:
  Adopter(ASTContext &context, Source &source, const Adoption &adoption)
      : context(context), source(source), adoption(adoption) {}

  void run() {
    Findings findings = searchUnit(context, source);
    for (auto [function, mayBeConstant] : findings.functions)
      if (Stmt *body = function->getBody(); !mayBeConstant)
        visit(body);
    dropInnerSimdLoops();
    // Loops are numbered in the order of the source, whatever that of the instantiations.
    for (auto &[key, wanted] : wrapped) {
      unsigned number = source.log.pragmas.size();
      const Pragma &pragma = source.log.pragmas.emplace_back(wanted.pragma);
      for (Stmt **slot : wanted.slots) {
        PragmaMaker wrapper(pragma.keyword, context);
        *slot = pragma.kind == Pragma::Kind::Atomic
                    ? wrapper.atomic(*slot)
                    : wrapper.numbered(pragma.kind == Pragma::Kind::Parallel ? siteMarker
                                                                             : scheduleMarker,
                                       number, *slot);
      }
    }
  }

private:
  bool isTaken(const Directive &directive) const {
    return directive.isOpenAcc ? adoption.openAcc : adoption.openMp;
  }

  /// A loop that only asks for vectors is a part of the parallel loop that leads to it. Glue of its
  /// own would slow each iteration that the host runs.
  void dropInnerSimdLoops() {
    llvm::SetVector<Stmt *> code(parallelBodies.begin(), parallelBodies.end());
    llvm::SmallPtrSet<Stmt *, 16> innerLoops;
    for (std::size_t next = 0; next < code.size(); ++next)
      anyPart(code[next], [&](Stmt *part) {
        auto *call = dyn_cast<CallExpr>(part);
        if (call && call->getDirectCallee() && call->getDirectCallee()->getBody())
          code.insert(call->getDirectCallee()->getBody());
        if (bodyOfFor(part))
          innerLoops.insert(part);
        return false;
      });
    std::erase_if(wrapped, [&](const auto &entry) {
      const Wrapped &loop = entry.second;
      return loop.pragma.kind == Pragma::Kind::Parallel &&
             asksOnlyForVectors(loop.pragma.directive) &&
             llvm::any_of(loop.slots, [&](Stmt **slot) { return innerLoops.contains(*slot); });
    });
  }

  bool isWithin(llvm::function_ref<bool(const Directive &)> test) const {
    return llvm::any_of(surroundings, [&](auto &construct) { return test(*construct.first); });
  }

  void visit(Stmt *&slot) {
    if (!slot || (isa<Expr, DeclStmt>(slot) && !followsDirective(slot)))
      return;
    llvm::SaveAndRestore outside(surroundings);
    std::optional<MarkedLoop> marked = asMarkedLoop(slot);
    Stmt *statement = marked ? marked->loop : slot;
    std::optional<unsigned> token = source.tokenAt(statement->getBeginLoc());
    const Directive *own = nullptr;
    bool isTeams = false;
    if (token)
      for (const Directive *directive : source.directivesBefore(*token)) {
        if (directive->isLoop())
          own = directive;
        else if (isTaken(*directive) && startsTeamsRegion(*directive, slot, source))
          takeTeams(*directive, slot, *token), isTeams = true;
        else if (isTaken(*directive))
          takeBlock(*directive, slot, *token);
        if (!directive->isLoop() && directive->isRegion())
          surroundings.emplace_back(directive, *token);
      }

    bool isMarked = marked.has_value();
    // A marked loop gives the results of its directive too, wherever the host compiler obeys that.
    if (marked && own &&
        (isTaken(*own) || (source.isLive(*own) && (own->isRegion() || !own->has("for"))))) {
      source.log.pragmas[marked->pragma].directive = own;
      source.log.pragmas[marked->pragma].surroundings = surroundings;
    } else if (!marked && token && bodyOfFor(statement)) {
      isMarked = takeLoop(own, slot, *token);
    }
    if (isa<Expr>(statement))
      return;
    if (isMarked && bodyOfFor(statement) && (marked || !asksOnlyForVectors(own)))
      parallelBodies.push_back(*bodyOfFor(statement));
    if (own)
      surroundings.emplace_back(own, *token);
    llvm::SaveAndRestore inLoop(isInMarkedLoop, isInMarkedLoop || isMarked || isTeams);
    for (Stmt *&child : statement->children())
      visit(child);
  }

  bool followsDirective(Stmt *expression) const {
    std::optional<unsigned> token = source.tokenAt(expression->getBeginLoc());
    return token && isa<Expr>(expression) && !source.directivesBefore(*token).empty();
  }

  void takeBlock(const Directive &directive, Stmt *&slot, unsigned token) {
    if (directive.has("atomic") && !directive.hasAny({"read", "write", "compare"}))
      add(Pragma::Kind::Atomic, &directive, slot, token);
    else if (directive.isDataRegion() && !source.isLive(directive) && !isInMarkedLoop)
      add(Pragma::Kind::Schedule, &directive, slot, token);
  }

  void takeTeams(const Directive &directive, Stmt *&slot, unsigned token) {
    if (!isa<CompoundStmt>(slot))
      slot = CompoundStmt::Create(context, slot, {}, slot->getBeginLoc(), slot->getEndLoc());
    Pragma &pragma = add(Pragma::Kind::Parallel, &directive, slot, token);
    pragma.origin = Origin::Adopted;
    pragma.directive = &directive;
    pragma.surroundings = surroundings;
  }

  /// Returns whether somebody says that it is parallel.
  bool takeLoop(const Directive *own, Stmt *&slot, unsigned token) {
    auto isKernels = [&](const Directive &directive) {
      return directive.has("kernels") && isTaken(directive);
    };
    bool isInKernels = isWithin(isKernels) || (own && isKernels(*own));
    if (own && isTaken(*own) && own->has("seq"))
      return false;
    bool isSerial = isWithin([](const Directive &outer) { return outer.has("serial"); });
    bool isAdopted = own && isTaken(*own) && !own->hasAny({"auto", "serial"}) && !isSerial &&
                     (!isInKernels || own->has("independent"));
    if (!isAdopted && !isCandidate(own, slot, token, isInKernels))
      return false;

    Pragma &pragma = add(Pragma::Kind::Parallel, own, slot, token);
    pragma.origin = isAdopted ? Origin::Adopted : Origin::Found;
    pragma.directive = own && isTaken(*own) ? own : nullptr;
    pragma.surroundings = surroundings;
    pragma.isVouchedFor = isAdopted && promisesIndependence(*own) && !isWithin(hasOneWorker);
    if (pragma.directive) {
      pragma.collapse = own->collapseCount();
      pragma.condition = conditionOf(*own);
    }
    return isAdopted;
  }

  bool isCandidate(const Directive *own, Stmt *loop, unsigned token, bool isInKernels) const {
    auto isLive = [&](const Directive &directive) { return source.isLive(directive); };
    bool isAsked = adoption.isAutomatic || isInKernels || (own && isTaken(*own));
    if (!isAsked || isInMarkedLoop || (adoption.chosen && !adoption.chosen->contains(token)) ||
        isWithin(isLive) || (own && isLive(*own) && !isTaken(*own)))
      return false;
    // What somebody has marked inside it is the parallelism that they mean.
    return source.tokensOf(loop->getSourceRange()) &&
           !anyPart(loop, [](Stmt *part) { return asMarkedLoop(part) || asSchedule(part); }) &&
           (isInKernels ||
            llvm::none_of(source.directivesIn(loop->getSourceRange()), [&](const Directive *inner) {
              return isLive(*inner) || (isTaken(*inner) && inner->isLoop());
            }));
  }

  Pragma &add(Pragma::Kind kind, const Directive *directive, Stmt *&slot, unsigned token) {
    Wrapped &entry = wrapped[{token, kind}];
    entry.slots.insert(&slot);
    Pragma &pragma = entry.pragma;
    pragma.kind = kind;
    pragma.keyword = directive ? directive->keyword : slot->getBeginLoc();
    pragma.isDirective = false;
    pragma.token = token;
    if (directive)
      source.log.locations.insert(directive->keyword);
    return pragma;
  }

  struct Wrapped {
    Pragma pragma;
    /// One for each instantiation, unless they share the statement.
    llvm::SetVector<Stmt **> slots;
  };

  ASTContext &context;
  Source &source;
  const Adoption &adoption;
  std::map<std::pair<unsigned, Pragma::Kind>, Wrapped> wrapped;
  std::vector<Stmt *> parallelBodies;
  Surroundings surroundings;
  bool isInMarkedLoop = false;
};

} // namespace

void adoptLoops(ASTContext &context, Source &source, const Adoption &adoption) {
  source.followsTeams = adoption.openMp && source.usesOpenMp();
  if (adoption.isAutomatic || !source.log.directives.empty())
    Adopter(context, source, adoption).run();
}

} // namespace tornado
