#include "tornado/Frontend/Frontend.h"

#include "Adoption.h"
#include "ClangVersions.h"
#include "Invocation.h"
#include "Kernels.h"
#include "UnitBuilder.h"
#include "tornado/Support/HostMacros.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

using namespace clang;

namespace tornado {
namespace {

/// Separates errors in pragmas from errors in the program. The host compiler has accepted the
/// program, so the latter only mean that Clang cannot make its kernels.
class ErrorSorter : public DiagnosticConsumer {
public:
  explicit ErrorSorter(bool color) {
    showColors(options, color);
    options->ShowPresumedLoc = true;
    stream.enable_colors(color);
  }

  void BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) override {
    printer.BeginSourceFile(language, preprocessor);
  }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic &error) override {
    SourceLocation location = error.getLocation();
    if (level != DiagnosticsEngine::Note) {
      bool isOurs = error.getID() >= diag::DIAG_UPPER_LIMIT &&
                    error.getDiags()->getDiagnosticIDs()->getDescription(error.getID()) == "%0";
      bool isInPragma = source && source->log.locations.contains(location);
      target = level < DiagnosticsEngine::Error ? nullptr
               : isOurs                         ? &ours
               : isInPragma                     ? &inClauses
                                                : nullptr;
      if (level >= DiagnosticsEngine::Error && !target && !rejection) {
        SmallString<128> message;
        error.FormatDiagnostic(message);
        rejection = Refusal{Reason::ClangRejects, source ? source->placeOf(location) : Place(),
                            "Clang cannot compile this file: " + message.str().str()};
      }
    }
    if (target) {
      printer.HandleDiagnostic(level, error);
      *target += std::exchange(text, "");
    }
  }

  /// Clang's complaints about a misplaced pragma would only confuse.
  const std::string &pragmaErrors() const { return ours.empty() ? inClauses : ours; }

  const Source *source = nullptr;
  std::optional<Refusal> rejection;

private:
  DiagnosticOptionsOwner options;
  std::string text, ours, inClauses;
  llvm::raw_string_ostream stream{text};
  TextDiagnosticPrinter printer{stream, options.get()};
  std::string *target = nullptr;
};

/// Holds back the declarations from Clang's code generator until the loops have been outlined.
class Consumer : public ASTConsumer {
public:
  Consumer(CompilerInstance &compiler, const FrontendOptions &options, llvm::LLVMContext &context,
           ErrorSorter &errors, bool posesAsHost, Unit &unit, bool &needsStrictMath)
      : compiler(compiler), options(options), errors(errors), unit(unit),
        needsStrictMath(needsStrictMath), source(compiler.getPreprocessor(), posesAsHost),
        generator(CreateLLVMCodeGen(compiler.getDiagnostics(), options.source,
                                    &compiler.getVirtualFileSystem(),
                                    compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(),
                                    compiler.getCodeGenOpts(), context)) {
    errors.source = &source;
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    held.emplace_back([=, this] { generator->HandleTopLevelDecl(group); });
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override {
    held.emplace_back([=, this] { generator->HandleInlineFunctionDefinition(function); });
  }
  void CompleteTentativeDefinition(VarDecl *variable) override {
    held.emplace_back([=, this] { generator->CompleteTentativeDefinition(variable); });
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override {
    held.emplace_back([=, this] { generator->HandleCXXStaticMemberVarInstantiation(variable); });
  }

  void HandleTranslationUnit(ASTContext &context) override {
    source.finish(options.hostOutput);
    needsStrictMath = source.mayEndFastMath && compiler.getLangOpts().NoHonorNaNs;
    if (needsStrictMath)
      return;
    unit.floatingPoint.contract &= !source.mayEndContraction;
    checkPlacement(source.log, source.seen, context.getDiagnostics());
    markKernels(context, source);
    if (errors.pragmaErrors().empty())
      buildUnit(context);
    unit.stream = std::move(source.stream);
  }

private:
  void buildUnit(ASTContext &context) {
    // The driver may have asked for an older ABI's view of classes, and not for its symbols.
    compiler.getLangOpts().setClangABICompat(LangOptions::ClangABI::Latest);
    adoptLoops(context, source, options.adoption);
    UnitBuilder builder(compiler.getSema(), source, options, unit);
    auto isWellFormed = [&] { return !context.getDiagnostics().hasErrorOccurred(); };
    if (isWellFormed()) {
      generator->Initialize(context);
      builder.outlineLoops(*generator);
      // Outlining may have had Sema define an implicit member, which joins the list.
      for (std::size_t next = 0; next < held.size(); ++next)
        held[next]();
      // As if it ended the last declaration: this emits the inline members that came after it.
      generator->HandleTopLevelDecl({});
      generator->HandleTranslationUnit(context);
    }
    if (isWellFormed()) {
      builder.finish(*generator);
      unit.module = std::unique_ptr<llvm::Module>(generator->ReleaseModule());
    } else if (errors.rejection) {
      builder.refuseAll(*errors.rejection);
    }
  }

  CompilerInstance &compiler;
  const FrontendOptions &options;
  ErrorSorter &errors;
  Unit &unit;
  bool &needsStrictMath;
  Source source;
  std::unique_ptr<CodeGenerator> generator;
  std::deque<std::function<void()>> held;
};

class Action : public ASTFrontendAction {
public:
  using Factory = std::function<std::unique_ptr<ASTConsumer>()>;
  explicit Action(Factory factory) : factory(std::move(factory)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return factory();
  }

private:
  Factory factory;
};

FloatingPoint floatingPointFor(const FrontendOptions &options, const LangOptions &language) {
  FloatingPoint result;
  result.fast = language.FastMath;
  result.mayFlush = llvm::is_contained(options.clangFlags, flushingFlag);
  // gcc does not contract in ISO C.
  result.contract = language.CPlusPlus || language.GNUMode || language.FastMath;
  for (StringRef flag : options.clangFlags)
    if (flag.consume_front("-ffp-contract="))
      result.contract = flag != "off";
  return result;
}

/// What follows each `opening`, up to the next quotation mark.
std::set<StringRef> namesAfter(StringRef opening, StringRef text) {
  std::set<StringRef> names;
  for (StringRef rest : llvm::drop_begin(llvm::split(text, opening)))
    names.insert(rest.split('"').first);
  return names;
}

/// Clang puts "./" before a header beside a source in the current folder, and gcc does not. Then
/// each macro that uses `__FILE__` there would differ.
void nameFilesAsHostDoes(StringRef hostOutput, LangOptions &language) {
  std::set<StringRef> dotted = namesAfter("\"./", hostOutput);
  for (StringRef name : namesAfter("\n# 1 \"", hostOutput))
    if (llvm::sys::path::is_relative(name) && !dotted.contains(name))
      language.MacroPrefixMap.try_emplace(("./" + name).str(), name);
}

/// Strict arithmetic suits the functions that have the fast kind too. The macros stay the host's.
FrontendOptions withStrictMath(FrontendOptions options) {
  std::vector<std::string> &flags = options.clangFlags;
  if (std::erase(flags, "-ffast-math"))
    flags.emplace_back("-D__FAST_MATH__=1");
  std::erase(flags, "-ffinite-math-only");
  flags.insert(flags.end(), {"-fhonor-nans", "-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__=1"});
  return options;
}

std::optional<Unit> parse(const FrontendOptions &options, bool posesAsHost,
                          llvm::LLVMContext &context) {
  ErrorSorter errors(options.color);
  std::unique_ptr<CompilerInstance> compiler =
      createCompiler(options.source, options.sourceText, options.isCxx, options.clangFlags, errors);
  if (!compiler)
    throw std::runtime_error(errors.rejection ? errors.rejection->cause : "Clang did not start");

  nameFilesAsHostDoes(options.hostOutput, compiler->getLangOpts());
  Unit unit;
  unit.floatingPoint = floatingPointFor(options, compiler->getLangOpts());
  bool needsStrictMath = false;
  Action action([&] {
    return std::make_unique<Consumer>(*compiler, options, context, errors, posesAsHost, unit,
                                      needsStrictMath);
  });
  compiler->ExecuteAction(action);
  if (needsStrictMath)
    return parse(withStrictMath(options), posesAsHost, context);
  // Code that takes Clang for gcc may use what only gcc has.
  if (posesAsHost && errors.rejection)
    return parse(options, false, context);
  if (!errors.pragmaErrors().empty()) {
    llvm::errs() << errors.pragmaErrors();
    return std::nullopt;
  }
  if (unit.stream.buffers.empty())
    throw std::runtime_error(errors.rejection ? errors.rejection->cause : "Clang read nothing");
  return unit;
}

} // namespace

Unit::Unit() = default;
Unit::Unit(Unit &&) noexcept = default;
Unit::~Unit() = default;

std::optional<Unit> parseUnit(const FrontendOptions &options, llvm::LLVMContext &context) {
  return parse(options, /*posesAsHost=*/true, context);
}

} // namespace tornado
