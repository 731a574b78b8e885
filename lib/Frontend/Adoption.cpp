#include "Adoption.h"

#include "PragmaMaker.h"
#include "Reach.h"

using namespace clang;
using tornado::bundle::Origin;

namespace tornado {
namespace {

unsigned collapseCountOf(const Directive &directive) {
  if (directive.has("tile"))
    return 1 + llvm::count(directive.words.at("tile"), ",");
  unsigned count = 1;
  if (directive.has("collapse"))
    for (StringRef token : directive.words.at("collapse"))
      if (token != "(" && token != ")" && token.getAsInteger(0, count))
        return 1;
  return count;
}

/// Several clauses must all hold, whichever construct each is for.
std::string conditionOf(const Directive &directive) {
  if (!directive.has("if"))
    return "";
  std::string text = "(";
  ArrayRef<std::string> tokens = directive.words.at("if");
  for (int depth = 0; !tokens.empty(); tokens = tokens.drop_front()) {
    if (text.ends_with('(') && depth == 0 && tokens.size() > 2 && tokens[1] == ":")
      tokens = tokens.drop_front(2);
    depth += (tokens[0] == "(") - (tokens[0] == ")");
    text += depth == 0 && tokens[0] == "," ? ") && (" : ' ' + tokens[0];
  }
  return text + ')';
}

class Adopter {
public:
  Adopter(ASTContext &context, Source &source, const Adoption &adoption)
      : context(context), source(source), adoption(adoption) {
    for (const Directive &directive : source.log.directives)
      if (std::optional<unsigned> token = source.tokenAfter(directive))
        directives.emplace(*token, &directive);
  }

  void run() {
    Findings findings = search(context, source);
    for (auto [function, mayBeConstant] : findings.functions)
      if (Stmt *body = function->getBody(); !mayBeConstant)
        visit(body);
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
    if (token)
      for (const auto &[place, directive] : llvm::make_range(directives.equal_range(*token))) {
        if (directive->isLoop())
          own = directive;
        else if (isTaken(*directive))
          takeBlock(*directive, slot, *token);
        if (!directive->isLoop() && directive->isRegion())
          surroundings.emplace_back(directive, *token);
      }

    bool isMarked = marked.has_value();
    if (marked && own && isTaken(*own)) {
      source.log.pragmas[marked->pragma].directive = own;
      source.log.pragmas[marked->pragma].surroundings = surroundings;
    } else if (!marked && token && bodyOfFor(statement)) {
      isMarked = takeLoop(own, slot, *token);
    }
    if (isa<Expr>(statement))
      return;
    if (own)
      surroundings.emplace_back(own, *token);
    llvm::SaveAndRestore inLoop(isInMarkedLoop, isInMarkedLoop || isMarked);
    for (Stmt *&child : statement->children())
      visit(child);
  }

  bool followsDirective(Stmt *expression) const {
    std::optional<unsigned> token = source.tokenAt(expression->getBeginLoc());
    return token && isa<Expr>(expression) && directives.contains(*token);
  }

  void takeBlock(const Directive &directive, Stmt *&slot, unsigned token) {
    if (directive.has("atomic") && !directive.hasAny({"read", "write", "compare"}))
      add(Pragma::Kind::Atomic, &directive, slot, token);
    else if (directive.isDataRegion() && !source.isLive(directive) && !isInMarkedLoop)
      add(Pragma::Kind::Schedule, &directive, slot, token);
  }

  /// Returns whether somebody says that it is parallel.
  bool takeLoop(const Directive *own, Stmt *&slot, unsigned token) {
    auto isKernels = [&](const Directive &directive) {
      return directive.has("kernels") && isTaken(directive);
    };
    bool isInKernels = isWithin(isKernels) || (own && isKernels(*own));
    if (own && isTaken(*own) && own->has("seq"))
      return false;
    bool isAdopted = own && isTaken(*own) && !own->hasAny({"auto", "serial"}) &&
                     (!isInKernels || own->has("independent"));
    if (!isAdopted && !isCandidate(own, slot, token, isInKernels))
      return false;

    Pragma &pragma = add(Pragma::Kind::Parallel, own, slot, token);
    pragma.origin = isAdopted ? Origin::Adopted : Origin::Found;
    pragma.directive = own && isTaken(*own) ? own : nullptr;
    pragma.surroundings = surroundings;
    // `simd` alone allows an iteration to use what an earlier one has written.
    pragma.isVouchedFor =
        isAdopted && !own->has("safelen") && own->hasAny({"for", "loop", "distribute", "taskloop"});
    if (pragma.directive) {
      pragma.collapse = collapseCountOf(*own);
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
    std::optional<TokenRange> range = source.tokensOf(loop->getSourceRange());
    return range &&
           !anyPart(loop, [](Stmt *part) { return asMarkedLoop(part) || asSchedule(part); }) &&
           std::none_of(directives.upper_bound(range->first), directives.upper_bound(range->last),
                        [&](auto &entry) {
                          return !isInKernels &&
                                 (isLive(*entry.second) ||
                                  (isTaken(*entry.second) && entry.second->isLoop()));
                        });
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
  std::multimap<unsigned, const Directive *> directives;
  std::map<std::pair<unsigned, Pragma::Kind>, Wrapped> wrapped;
  std::vector<std::pair<const Directive *, unsigned>> surroundings;
  bool isInMarkedLoop = false;
};

} // namespace

void adoptLoops(ASTContext &context, Source &source, const Adoption &adoption) {
  source.followsTeams = adoption.openMp && source.usesOpenMp();
  if (adoption.openMp || adoption.openAcc || adoption.isAutomatic)
    Adopter(context, source, adoption).run();
}

} // namespace tornado
