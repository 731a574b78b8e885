#include "Dialect.h"

#include "ClangVersions.h"
#include "Reach.h"
#include "tornado/Support/Text.h"

#include <clang/Basic/Attributes.h>

using namespace clang;

namespace tornado {
namespace {

/// Only one of the compilers knows each of these, and none changes what code computes.
constexpr StringRef harmlessAttributes =
    "access assume_aligned designated_init expected_throw externally_visible fd_arg fd_arg_read "
    "fd_arg_write lifetimebound no_address_safety_analysis no_icf no_reorder no_sanitize_undefined "
    "no_stack_limit noclone noipa nonstring noplt null_terminated_string_arg optnone "
    "returns_nonnull simd stack_protect symver tainted_args unavailable uninitialized "
    "warn_if_not_aligned warn_unused fallthrough always_inline noinline nodebug no_sanitize "
    "annotate counted_by minsize reinitializes internal_linkage";

/// Those of `#pragma GCC` that Clang acts on too, or that change no result.
constexpr StringRef harmlessGccPragmas =
    "diagnostic visibility system_header poison warning error dependency ivdep unroll novector "
    "target push_options pop_options reset_options";

constexpr StringRef harmlessOptimisations =
    "unroll-loops unroll-all-loops peel-loops inline inline-functions omit-frame-pointer "
    "stack-protector tree-vectorize tree-loop-vectorize tree-slp-vectorize fast-math "
    "tree-loop-distribute-patterns strict-aliasing prefetch-loop-arrays math-errno trapping-math "
    "finite-math-only unsafe-math-optimizations";

bool isIn(StringRef list, StringRef word) {
  return llvm::is_contained(llvm::split(list, ' '), word);
}

/// Clang obeys these within a block, while a device builds all of a kernel in one way.
bool isAboutPrecision(const HostPragma &pragma) {
  auto [first, rest] = llvm::getToken(pragma.text, " \t(");
  StringRef second = llvm::getToken(rest, " \t(").first;
  return first == "float_control" || first == "STDC" || (first == "clang" && second == "fp");
}

class ExtensionFinder {
public:
  ExtensionFinder(const Source &source, const Preprocessor &preprocessor)
      : source(source), tokens(source.stream.tokens), preprocessor(preprocessor),
        language(preprocessor.getLangOpts()) {
    // Clang tells which attributes it shares with gcc by their spelling in C++.
    language.CPlusPlus = language.CPlusPlus11 = true;
  }

  IgnoredExtensions run(const HostTokens &host) {
    for (unsigned token = 0; token + 2 < tokens.size(); ++token) {
      if (tokens[token].isFromSystem)
        continue;
      if (llvm::is_contained({"__attribute__", "__attribute"}, spelling(token)))
        readAttributes(token + 3, "gnu");
      else if (spelling(token) == "[" && spelling(token + 1) == "[")
        readAttributes(token + 2, "");
    }
    for (const Directive &directive : source.log.directives)
      if (std::optional<unsigned> token = source.tokenAfter(directive);
          token && source.isLive(directive) &&
          directive.hasAny({"variant", "metadirective", "dispatch"}))
        addDeclarationAt(*token, "Tornado does not act on this OpenMP directive").place =
            source.placeOf(directive.keyword);
    if (!source.hostIsClang)
      for (auto [index, pragma] : llvm::enumerate(host.pragmas))
        if (!isHarmless(pragma.text))
          addPragma(pragma, ArrayRef(host.pragmas).drop_front(index + 1));
    bool setsPrecision = source.hostIsClang && llvm::any_of(host.pragmas, isAboutPrecision);
    return {std::move(found), setsOptimisations || setsPrecision, setsPrecision};
  }

private:
  StringRef spelling(unsigned token) const {
    return token < tokens.size() ? StringRef(tokens[token].spelling) : "";
  }

  StringRef plainName(unsigned token) const {
    StringRef name = spelling(token);
    return name.size() > 4 && name.starts_with("__") && name.ends_with("__")
               ? name.drop_front(2).drop_back(2)
               : name;
  }

  void readAttributes(unsigned token, StringRef commonScope) {
    if (spelling(token) == "using")
      commonScope = plainName(token + 1), token += 3;
    while (token < tokens.size() && !llvm::is_contained({")", "]"}, spelling(token))) {
      StringRef scope = commonScope;
      if (spelling(token + 1) == "::")
        scope = plainName(token), token += 2;
      unsigned name = token;
      std::string arguments;
      for (int depth = 0; token < tokens.size(); ++token) {
        if (depth == 0 && llvm::is_contained({",", ")", "]"}, spelling(token)))
          break;
        depth += (spelling(token) == "(") - (spelling(token) == ")");
        arguments += token == name ? "" : spelling(token);
      }
      if (token > name && !meansTheSame(scope, plainName(name), arguments))
        addDeclarationAt(name, "only one of the compilers acts on the attribute " +
                                   quote(plainName(name)));
      token += spelling(token) == ",";
    }
  }

  bool meansTheSame(StringRef scope, StringRef name, StringRef arguments) {
    if (scope.starts_with("omp"))
      return !source.usesOpenMp();
    if (source.hostIsClang || scope.empty() || isIn(harmlessAttributes, name))
      return true;
    if (scope == "gnu" && name == "optimize")
      return onlyOptimises(arguments);
    bool isClangs =
        hasAttribute(AttributeCommonInfo::AS_CXX11, preprocessor.getIdentifierInfo(scope),
                     preprocessor.getIdentifierInfo(name), preprocessor.getTargetInfo(), language);
    // gcc ignores all scopes but its own.
    return isClangs == (scope == "gnu");
  }

  bool onlyOptimises(StringRef arguments) {
    SmallVector<StringRef> options;
    llvm::SplitString(arguments, options, " \t\",()");
    setsOptimisations = true;
    return llvm::all_of(options, [](StringRef option) {
      option.consume_front("-f") || option.consume_front("-");
      option.consume_front("no-");
      return option.starts_with("O") || llvm::all_of(option, llvm::isDigit) ||
             isIn(harmlessOptimisations, option);
    });
  }

  /// Outside its namespaces gcc has a handful of pragmas, and ignores those of other tools.
  bool isHarmless(StringRef text) {
    auto [first, rest] = llvm::getToken(text, " \t(");
    auto [second, arguments] = llvm::getToken(rest, " \t(");
    if (first == "GCC")
      return second == "optimize" ? onlyOptimises(arguments) : isIn(harmlessGccPragmas, second);
    if (first == "STDC")
      return second == "FP_CONTRACT" || arguments.trim() == "OFF";
    if (first == "scalar_storage_order")
      return second == "default";
    // Only Clang acts on these, which does no harm where it makes Clang more precise.
    if (first == "float_control")
      return !text.contains("off");
    return !(first == "clang" && (second == "fp" || second == "attribute"));
  }

  unsigned tokenAfter(const HostPragma &pragma) const {
    return llvm::find_if(tokens,
                         [&](const SourceToken &token) {
                           return token.inHostOutput && token.inHostOutput->begin > pragma.offset;
                         }) -
           tokens.begin();
  }

  void addPragma(const HostPragma &pragma, ArrayRef<HostPragma> later) {
    Difference &difference = found.emplace_back();
    difference.begin = tokenAfter(pragma);
    difference.end = tokens.size();
    difference.place = pragma.place;
    difference.cause = "only one of the compilers acts on " + quote("#pragma " + pragma.text);
    int depth = 0;
    bool setsOptions = StringRef(pragma.text).starts_with("GCC optimize");
    for (const HostPragma &other : later) {
      depth += (other.text == "GCC push_options") - (other.text == "GCC pop_options");
      if (setsOptions ? depth < 0 || (depth == 0 && other.text == "GCC reset_options")
                      : pragma.text.starts_with("scalar_storage_order") &&
                            other.text == "scalar_storage_order default") {
        difference.end = tokenAfter(other);
        return;
      }
    }
  }

  /// Covers the head of the declaration that the token stands in, before or after.
  Difference &addDeclarationAt(unsigned token, std::string cause) {
    Difference &difference = found.emplace_back();
    difference.place = {source.stream.fileNames[tokens[token].file], tokens[token].line, 0};
    difference.cause = std::move(cause);
    unsigned &begin = difference.begin = token, &end = difference.end = token;
    while (begin > 0 && !llvm::is_contained({";", "{", "}"}, spelling(begin - 1)))
      --begin;
    while (end < tokens.size() && !llvm::is_contained({";", "{"}, spelling(end)))
      ++end;
    // What follows a closing brace belongs to that type, unless it starts a definition.
    begin -= begin > 0 && spelling(begin - 1) == "}" && spelling(end) == ";";
    ++end;
    return difference;
  }

  const Source &source;
  const std::vector<SourceToken> &tokens;
  const Preprocessor &preprocessor;
  LangOptions language;
  std::vector<Difference> found;
  bool setsOptimisations = false;
};

bool isWideBitField(const Expr *operand, const ASTContext &context) {
  operand = operand->IgnoreParenImpCasts();
  if (const auto *step = dyn_cast<UnaryOperator>(operand); step && step->isIncrementDecrementOp())
    operand = step->getSubExpr();
  const FieldDecl *field = operand->getSourceBitField();
  unsigned width = field ? widthOf(*field) : 0;
  return width > context.getIntWidth(context.IntTy) &&
         width < context.getIntWidth(field->getType());
}

} // namespace

IgnoredExtensions findIgnoredExtensions(const Source &source, const HostTokens &host,
                                        const Preprocessor &preprocessor) {
  return ExtensionFinder(source, preprocessor).run(host);
}

const Expr *findWideBitField(Stmt *code, const ASTContext &context) {
  const Expr *found = nullptr;
  // Beside a wider operand, both compilers convert the field first.
  auto check = [&](const Expr *operand, const Expr *other) {
    const Expr *written = other ? other->IgnoreParenImpCasts() : nullptr;
    bool isConverted =
        written && !isWideBitField(written, context) &&
        (written->getType()->isFloatingType() ||
         context.getTypeSize(written->getType()) >= context.getTypeSize(operand->getType()));
    if (!isConverted && isWideBitField(operand, context))
      found = operand;
  };
  anyPart(code, [&](Stmt *part) {
    if (auto *unary = dyn_cast<UnaryOperator>(part);
        unary && unary->isArithmeticOp() && unary->getOpcode() != UO_LNot)
      check(unary->getSubExpr(), nullptr);
    if (auto *choice = dyn_cast<ConditionalOperator>(part)) {
      check(choice->getTrueExpr(), choice->getFalseExpr());
      check(choice->getFalseExpr(), choice->getTrueExpr());
    }
    if (auto *binary = dyn_cast<BinaryOperator>(part); binary && !binary->isLogicalOp() &&
                                                       !binary->isCommaOp() &&
                                                       binary->getOpcode() != BO_Assign) {
      check(binary->getLHS(), binary->isShiftOp() ? nullptr : binary->getRHS());
      check(binary->getRHS(), binary->getLHS());
    }
    return found != nullptr;
  });
  return found;
}

} // namespace tornado
