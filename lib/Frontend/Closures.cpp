#include "Closures.h"

#include "tornado/Support/Refusal.h"

using namespace clang;

namespace tornado {
namespace {

/// Nothing if a capture has no spelling.
std::optional<std::string> implicitCaptures(const CXXRecordDecl &closure) {
  std::vector<std::string> names;
  for (const LambdaCapture &capture : closure.captures()) {
    if (capture.capturesVLAType())
      return std::nullopt;
    if (capture.isExplicit())
      continue;
    if (capture.capturesThis()) {
      names.emplace_back("this");
      continue;
    }
    const ValueDecl *variable = capture.getCapturedVar();
    std::string name =
        (capture.getCaptureKind() == LCK_ByRef ? "&" : "") + variable->getNameAsString();
    if (isFromPack(*variable))
      name += "...";
    if (!llvm::is_contained(names, name))
      names.push_back(name);
    else if (names.back() != name)
      return std::nullopt;
  }
  return llvm::join(names, ", ");
}

/// Whether some instantiation of the lambda would need other captures.
bool capturesVary(const Findings &findings, const CXXRecordDecl &closure, const std::string &list) {
  return llvm::any_of(findings.localTypes, [&](const auto &entry) {
    const auto *other = dyn_cast<CXXRecordDecl>(entry.first);
    return other && other->getLocation() == closure.getLocation() &&
           implicitCaptures(*other) != list;
  });
}

/// Whether a name could mean a variable or a member that the lambda would have to capture.
bool isUncaptured(StringRef name, const CXXRecordDecl &closure) {
  auto isNamed = [&](const Decl *declared) {
    const auto *named = dyn_cast_or_null<ValueDecl>(declared);
    return named && named->getIdentifier() && named->getName() == name;
  };
  auto declares = [&](const DeclContext *scope) { return llvm::any_of(scope->decls(), isNamed); };
  if (llvm::any_of(closure.captures(), [&](const LambdaCapture &capture) {
        return capture.capturesVariable() && isNamed(capture.getCapturedVar());
      }))
    return false;
  bool hasThis = llvm::any_of(closure.captures(), std::mem_fn(&LambdaCapture::capturesThis));
  for (const DeclContext *scope = closure.getParent(); !scope->isFileContext();
       scope = scope->getParent()) {
    const auto *function = dyn_cast<FunctionDecl>(scope);
    const auto *record = dyn_cast<CXXRecordDecl>(scope);
    if (function && (declares(function) || llvm::any_of(function->parameters(), isNamed)))
      return true;
    if (record && !hasThis &&
        (name == "this" || declares(record) || !record->forallBases(std::not_fn(declares))))
      return true;
  }
  return false;
}

/// Clang reads no directive, so it does not capture what only a clause names.
bool capturesForClauses(const LambdaExpr &lambda, const Source &source) {
  for (const Directive *directive : source.directivesIn(lambda.getSourceRange()))
    for (const Clause &clause : directive->clauses)
      if (source.isLive(*directive) && llvm::any_of(clause.arguments, [&](StringRef word) {
            return isUncaptured(word, *lambda.getLambdaClass());
          }))
        return true;
  return false;
}

} // namespace

void ClosureLayouts::fix(const TagSet &tags) {
  for (const TagDecl *tag : tags)
    if (const auto *record = dyn_cast<CXXRecordDecl>(tag);
        record && record->isLambda() && record->getLambdaCaptureDefault() != LCD_None)
      fix(*record);
}

void ClosureLayouts::fix(const CXXRecordDecl &closure) {
  const auto *lambda = cast_or_null<LambdaExpr>(findings.localTypes.lookup(&closure).definition);
  std::optional<std::string> list = implicitCaptures(closure);
  std::optional<TokenRange> tokens =
      lambda ? source.tokensOf(lambda->getIntroducerRange()) : std::nullopt;
  auto isAligned = [&](unsigned token) {
    return source.stream.tokens[token].inHostOutput.has_value();
  };
  if (!list || !tokens || capturesForClauses(*lambda, source) ||
      !llvm::all_of(llvm::seq_inclusive(tokens->first, tokens->last), isAligned) ||
      (!edited.contains(tokens->first) && capturesVary(findings, closure, *list)))
    throw Refusal{
        Reason::CompilersDiffer, source.placeOf(closure.getLocation()),
        "the compilers may lay out this lambda differently, unless it lists its captures"};
  if (!edited.insert(tokens->first).second)
    return;
  unsigned byDefault = tokens->first + 1;
  bool hasExplicit = byDefault + 1 != tokens->last;
  edits.push_back({byDefault, Edit::Position::Instead, ""});
  if (hasExplicit)
    edits.push_back({byDefault + 1, Edit::Position::Instead, ""});
  edits.push_back(
      {tokens->last, Edit::Position::Before, (hasExplicit && !list->empty() ? ", " : "") + *list});
}

} // namespace tornado
