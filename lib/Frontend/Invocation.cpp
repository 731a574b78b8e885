#include "Invocation.h"

#include "ClangVersions.h"
#include "tornado/Frontend/ClangHeaders.h"

#include <llvm/TargetParser/X86TargetParser.h>

using namespace clang;

namespace tornado {

/// gcc knows processors that Clang does not. The driver names their features too.
static bool namesUnknownProcessor([[maybe_unused]] StringRef flag) {
#ifdef __x86_64__
  return flag.consume_front("-march=") && flag != "native" &&
         llvm::X86::parseArchX86(flag) == llvm::X86::CK_None;
#else
  return false;
#endif
}

std::unique_ptr<CompilerInstance> createCompiler(const std::string &source,
                                                 const std::optional<std::string> &text, bool isCxx,
                                                 const std::vector<std::string> &flags,
                                                 DiagnosticConsumer &errors) {
  // The configuration files of an installed Clang would add flags that the host compiler lacks.
  std::vector<const char *> arguments{TORNADO_CLANG_PATH, "-fsyntax-only", "--no-default-config",
                                      "-resource-dir", clangResourceFolder().c_str()};
  for (const std::string &flag : flags)
    if (!namesUnknownProcessor(flag))
      arguments.push_back(flag.c_str());
  arguments.insert(arguments.end(),
                   {"-Wno-everything", "-ferror-limit=0", "-gline-tables-only", "-gcolumn-info",
                    "-fno-discard-value-names", "-fno-strict-aliasing", "-fno-math-errno",
                    "-U_FORTIFY_SOURCE", "-x", isCxx ? "c++" : "c", "-"});

  DiagnosticOptionsOwner driverOptions;
  CreateInvocationOptions options;
  options.Diags = makeDiagnostics(driverOptions, errors);
  std::shared_ptr<CompilerInvocation> invocation = createInvocation(arguments, options);
  if (!invocation)
    return nullptr;
  FrontendInputFile &input = invocation->getFrontendOpts().Inputs.front();
  input = FrontendInputFile(source, input.getKind());
  if (text)
    invocation->getPreprocessorOpts().addRemappedFile(
        source, llvm::MemoryBuffer::getMemBufferCopy(*text, source).release());

  // At level 0, Clang would leave out the bodies of C's inline functions and of extern templates.
  CodeGenOptions &generation = invocation->getCodeGenOpts();
  generation.OptimizationLevel = 1;
  generation.DisableLLVMPasses = true;
  generation.DebugPrefixMap.clear();
  generation.DebugCompilationDir = ".";
  // The device's compiler contracts, if the kernel allows it.
  invocation->getLangOpts().setDefaultFPContractMode(LangOptions::FPM_Off);
  // Otherwise Clang counts the errors on standard error.
  invocation->getDiagnosticOpts().ShowCarets = false;

  std::unique_ptr<CompilerInstance> compiler = makeInstance(invocation);
  compiler->createDiagnostics(&errors, /*ShouldOwnClient=*/false);
  return compiler;
}

} // namespace tornado
