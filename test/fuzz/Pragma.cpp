// The input is the rest of a line that starts with `#pragma tornado`. Only the preprocessor runs.
#include "Fuzzer.h"

#include "Frontend/Pragma.h"

using namespace clang;

/// Clang's library is not instrumented, so it would not lift the marks that its headers set.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((visibility("default"))) const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

static void fuzz(std::string_view input) {
  // A further line could include any file.
  std::string source = "#define ID(x) x\n#define OPEN (\n#pragma tornado " +
                       std::string(input.substr(0, input.find_first_of("\r\n"))) + "\nfor (;;);\n";

  CompilerInstance compiler;
  compiler.createDiagnostics(new DiagnosticConsumer);
  compiler.getLangOpts().CPlusPlus = input.size() % 2;
  auto target = std::make_shared<TargetOptions>();
  target->Triple = "x86_64-linux-gnu";
  compiler.setTarget(TargetInfo::CreateTargetInfo(compiler.getDiagnostics(), target));
  compiler.createSourceManager(*compiler.createFileManager(new llvm::vfs::InMemoryFileSystem));
  SourceManager &sources = compiler.getSourceManager();
  sources.setMainFileID(sources.createFileID(llvm::MemoryBuffer::getMemBuffer(source)));
  compiler.getPreprocessorOpts().UsePredefines = false;
  compiler.getPreprocessorOpts().DisablePragmaDebugCrash = true;
  compiler.createPreprocessor(TU_Complete);

  Preprocessor &preprocessor = compiler.getPreprocessor();
  std::vector<Token> seen;
  tornado::PragmaLog log;
  tornado::installPragmaHandler(preprocessor, seen, log);
  preprocessor.EnterMainSourceFile();
  Token token;
  for (preprocessor.Lex(token); token.isNot(tok::eof); preprocessor.Lex(token))
    seen.push_back(token);

  expect(!log.pragmas.empty(), "the pragma is seen");
  expect(log.pragmas.back().kind != tornado::Pragma::Kind::Invalid ||
             compiler.getDiagnostics().hasErrorOccurred(),
         "a pragma is either taken or reported");
}
