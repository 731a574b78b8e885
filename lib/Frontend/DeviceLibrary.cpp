#include "ClangVersions.h"
#include "Invocation.h"
#include "tornado/Frontend/Frontend.h"

namespace tornado {
namespace {

constexpr const char *librarySource =
#include "DeviceLibrary.c.inc"
    ;

} // namespace

bool deviceLibraryDefines(std::string_view function) {
  auto isListed = [](llvm::StringRef name) {
    return !name.empty() && llvm::StringRef(librarySource).contains(("DEFINE(" + name + ")").str());
  };
  llvm::StringRef name = function;
  return isListed(name) || (name.consume_back("f") && isListed(name)) || name == "__mulsc3" ||
         name == "__muldc3" || name == "__divsc3" || name == "__divdc3";
}

std::unique_ptr<llvm::Module> compileDeviceLibrary(llvm::LLVMContext &context) {
  // The text serves both precisions.
  std::string text = std::string("#define SINGLE 0\n") + librarySource +
                     "#undef SINGLE\n#define SINGLE 1\n" + librarySource;
  DiagnosticOptionsOwner options;
  clang::TextDiagnosticPrinter errors(llvm::errs(), options.get());
  std::unique_ptr<clang::CompilerInstance> compiler =
      createCompiler("<device library>", text, /*isCxx=*/false, {"-fno-builtin"}, errors);
  clang::EmitLLVMOnlyAction action(&context);
  if (!compiler || !compiler->ExecuteAction(action))
    throw std::runtime_error("the device library does not compile");
  return action.takeModule();
}

} // namespace tornado
