#include "ThreadPlaces.h"

#include "Clauses.h"
#include "Mentions.h"
#include "Reach.h"
#include "ThreadSums.h"

using namespace clang;

namespace tornado {
namespace {

constexpr const char *threadNumber = "omp_get_thread_num";

/// The variable from which subscripts, fields and pointers lead to a place.
const ValueDecl *ownerOf(Expr *place) {
  place = place->IgnoreParenImpCasts();
  if (const ValueDecl *named = declarationNamedBy(place))
    return named;
  if (Expr *array = asElement(place).first)
    return ownerOf(array);
  if (auto *unary = dyn_cast<UnaryOperator>(place))
    return ownerOf(unary->getSubExpr());
  auto *member = dyn_cast<MemberExpr>(place);
  return member ? ownerOf(member->getBase()) : nullptr;
}

class PlaceCheck {
public:
  PlaceCheck(Stmt *loop, Declarations numbered) : numbered(std::move(numbered)) {
    anyPart(loop, [&](Stmt *part) {
      auto *assignment = dyn_cast<BinaryOperator>(part);
      auto *step = dyn_cast<UnaryOperator>(part);
      Expr *target = assignment && assignment->isAssignmentOp() ? assignment->getLHS()
                     : step && step->isIncrementDecrementOp()   ? step->getSubExpr()
                                                                : nullptr;
      if (target && !declarationNamedBy(target))
        written.insert(ownerOf(target));
      return false;
    });
    written.erase(nullptr);
  }

  bool holdsFor(Stmt *statement, bool isSubscript = false) {
    const ValueDecl *named = isa<DeclRefExpr>(statement) ? declarationNamedBy(statement) : nullptr;
    if (asksForThreadNumber(statement) || (named && numbered.contains(named)))
      return isSubscript || written.contains(named);
    if (auto *declarations = dyn_cast<DeclStmt>(statement))
      return llvm::all_of(declarations->decls(), [&](Decl *declared) {
        auto *variable = dyn_cast<VarDecl>(declared);
        // Its own uses come later, and are checked then.
        if (variable && variable->hasInit() && !holdsFor(variable->getInit()))
          numbered.insert(variable);
        return !variable || !numbered.contains(variable) || variable->getType()->isIntegerType() ||
               written.contains(variable);
      });
    if (auto [array, index] = asElement(statement); array)
      return holdsFor(array) && holdsFor(index, written.contains(ownerOf(array)));
    auto *binary = dyn_cast<BinaryOperator>(statement);
    isSubscript &= isa<ParenExpr, CastExpr>(statement) ||
                   (binary && (binary->isAdditiveOp() || binary->getOpcode() == BO_Mul));
    return llvm::all_of(partsOf(statement),
                        [&](Stmt *part) { return holdsFor(part, isSubscript); });
  }

private:
  Declarations numbered, written;
};

bool isSharedOut(const MarkedLoop &marked, const Source &source) {
  const Directive *directive = source.log.pragmas[marked.pragma].directive;
  return directive && source.isLive(*directive) && directive->has("for") &&
         !directive->has("teams");
}

/// In all of the file, or in one range of it.
std::ptrdiff_t countTokens(StringRef spelling, const Source &source,
                           std::optional<TokenRange> range = {}) {
  ArrayRef tokens(source.stream.tokens);
  return std::ranges::count(range ? tokens.slice(range->first, range->last + 1 - range->first)
                                  : tokens,
                            spelling.str(), &SourceToken::spelling);
}

} // namespace

bool asksForThreadNumber(const Stmt *statement) {
  const auto *call = dyn_cast<CallExpr>(statement);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->getIdentifier() && callee->getName() == threadNumber;
}

bool hasFixedShares(const MarkedLoop &marked, const Source &source) {
  const Directive &directive = *source.log.pragmas[marked.pragma].directive;
  // The default schedule is static in practice, and a later loop may count on the same shares.
  return hasStaticSchedule(directive) ||
         (!directive.has("schedule") &&
          llvm::any_of(
              source.directivesIn(
                  {marked.loop->getEndLoc(), marked.function->getBody()->getEndLoc()}),
              [](const Directive *later) { return later->has("for") && !later->has("parallel"); }));
}

bool onlyChoosesPlaces(const MarkedLoop &marked, const Declarations &numbered,
                       const Source &source) {
  if (!isSharedOut(marked, source))
    return false;
  if (onlyAddsToPartialSums(marked, numbered, source))
    return true;
  // A loop in another region that asks for the number may count on the same shares too.
  ArrayRef tokens(source.stream.tokens);
  auto calls = llvm::count_if(llvm::zip(tokens, tokens.drop_front()), [](auto pair) {
    return std::get<1>(pair).spelling == threadNumber && std::get<0>(pair).spelling != "int";
  });
  std::optional<TokenRange> own = source.tokensOf(marked.loop->getSourceRange());
  return own && !hasFixedShares(marked, source) &&
         (source.log.pragmas[marked.pragma].directive->has("schedule") ||
          calls == std::max<std::ptrdiff_t>(countTokens(threadNumber, source, own), 1)) &&
         PlaceCheck(marked.loop, numbered).holdsFor(marked.loop);
}

bool isScratchOfLoop(const NamedDecl &variable, const MarkedLoop &marked, const Source &source) {
  const auto *array = dyn_cast<VarDecl>(&variable);
  return array && isSharedOut(marked, source) && !hasFixedShares(marked, source) &&
         array->getType()->isConstantArrayType() && !isOnlyRead(array, marked.loop) &&
         isNamedOnlyIn(*array, marked.loop, source);
}

bool isNamedOnlyIn(const VarDecl &variable, const Stmt *code, const Source &source) {
  std::optional<TokenRange> own = source.tokensOf(code->getSourceRange());
  std::optional<unsigned> declared = source.tokenAt(variable.getLocation());
  return own && declared && !variable.hasExternalFormalLinkage() &&
         countTokens(variable.getName(), source) ==
             countTokens(variable.getName(), source, own) +
                 (*declared < own->first || *declared > own->last);
}

} // namespace tornado
