#include "TestLoop.h"

#include "Translator/LoopCompiler.h"

#include <llvm/IR/Module.h>

namespace tornado {

static std::optional<Index> noGlobal(const llvm::GlobalValue &) { return std::nullopt; }

static Unit parseCode(const std::string &code, llvm::LLVMContext &context) {
  FrontendOptions options;
  options.source = "test.c";
  options.sourceText = code;
  // Such code is its own preprocessed form.
  options.hostOutput = "# 1 \"test.c\"\n" + code;
  options.guards = false;
  std::optional<Unit> unit = parseUnit(options, context);
  if (!unit || !unit->module || unit->sites.empty() || unit->sites[0].instances.at(0).refusal)
    throw std::invalid_argument("the code has no loop that can be outlined");
  return std::move(*unit);
}

struct TestLoop::Parsed {
  explicit Parsed(const std::string &text) : unit(parseCode(text, context)) {}

  llvm::LLVMContext context;
  Unit unit;
  Lowering lowering{noGlobal, [](llvm::StringRef) {}};
  std::optional<LoopCode> code;
};

TestLoop::TestLoop(const std::string &code) : parsed(std::make_unique<Parsed>(code)) {}

TestLoop::~TestLoop() = default;

const Outlined &TestLoop::outlined() const { return parsed->unit.sites[0].instances[0].outlined; }

Lowering &TestLoop::lowering() { return parsed->lowering; }

LoopCode &TestLoop::lower() {
  LoopCode &code =
      parsed->code.emplace(*parsed->unit.module->getFunction(outlined().function), outlined());
  lowering().lower(code);
  return code;
}

bundle::Loop TestLoop::compile() {
  const Site &site = parsed->unit.sites[0];
  Reporter reporter(/*color=*/false, /*showWarnings=*/false);
  ReportOptions options;
  bundle::Loop loop;
  loop.name = site.name;
  LoopCompiler(*parsed->unit.module, noGlobal, reporter, options)
      .compile(loop, site.place, outlined(), parsed->unit.floatingPoint);
  return loop;
}

} // namespace tornado
