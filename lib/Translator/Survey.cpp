#include "Survey.h"

#include "LoopCompiler.h"
#include "Views.h"
#include "tornado/Support/Text.h"

#include <llvm/IR/Module.h>

namespace tornado {
namespace {

/// `refusal` is set if any instantiation has one, and `isPossible` if any has none.
struct Verdict {
  bool isPossible = false, isLikely = true;
  std::optional<Refusal> refusal, doubt;
  std::vector<ArrayPair> keptApart;
};

Verdict judge(const Site &site, LoopCompiler *compiler) {
  Verdict verdict;
  for (const Instance &instance : site.instances)
    try {
      if (instance.refusal)
        throw Refusal(*instance.refusal);
      Judgement judgement = compiler->judge(site.place, instance.outlined, verdict.keptApart);
      verdict.isPossible = true;
      verdict.isLikely &= judgement.isLikely;
      if (judgement.doubt)
        verdict.doubt = judgement.doubt;
    } catch (const Refusal &refusal) {
      verdict.refusal = refusal;
    }
  return verdict;
}

/// Goes from the outside in. `take` says whether the loops within one need no look of their own.
bool survey(const TranslationOptions &options,
            llvm::function_ref<bool(const Unit &, const Site &, const Verdict &)> take) {
  llvm::LLVMContext context;
  FrontendOptions frontend = options.frontend;
  frontend.guards = frontend.fuses = frontend.wholeProgram = false;
  frontend.adoption.isAutomatic |= options.output == TranslationOptions::Output::Suggestions;
  std::optional<Unit> unit = parseUnit(frontend, context);
  if (!unit)
    return false;
  Reporter unused(false, false);
  std::optional<LoopCompiler> compiler;
  if (unit->module)
    compiler.emplace(
        *unit->module,
        [&](const llvm::GlobalValue &global) -> std::optional<Index> {
          auto found = unit->globals.find(global.getName().str());
          if (found == unit->globals.end())
            return std::nullopt;
          return std::distance(unit->globals.begin(), found);
        },
        unused, options.report);
  std::set<unsigned> covered;
  for (auto [index, site] : llvm::enumerate(unit->sites))
    if (site.origin == bundle::Origin::Found && !site.instances.empty() &&
        ((site.parent && covered.contains(*site.parent)) ||
         take(*unit, site, judge(site, compiler ? &*compiler : nullptr))))
      covered.insert(index);
  return true;
}

void explain(Reporter &reporter, const Site &site, const std::string &what,
             const Refusal &refusal) {
  std::vector<Diagnostic> group{{Severity::Remark, site.place, what + ": " + refusal.summary()}};
  if (refusal.place.line &&
      (refusal.place.line != site.place.line || refusal.place.file != site.place.file))
    group.push_back({Severity::Note, refusal.place, "the cause is here"});
  llvm::append_range(group, refusal.notes);
  reporter.report(group);
}

} // namespace

std::optional<std::set<unsigned>> chooseLoops(const TranslationOptions &options, LoopCount &count) {
  Reporter reporter(options.report.color, options.report.warnings);
  std::set<unsigned> chosen;
  bool isRead = survey(options, [&](const Unit &, const Site &site, const Verdict &verdict) {
    // The translation itself reports a fault.
    bool hasFaulted = verdict.refusal && verdict.refusal->reason == Reason::InternalFault;
    if ((verdict.isPossible || hasFaulted) && site.token) {
      chosen.insert(*site.token);
    } else if (verdict.refusal) {
      ++count.all;
      if (options.report.remarks)
        explain(reporter, site, "this loop stays on the host", *verdict.refusal);
    }
    return verdict.isPossible && verdict.isLikely;
  });
  return isRead ? std::optional(chosen) : std::nullopt;
}

std::optional<std::string> suggestLoops(const TranslationOptions &options) {
  Reporter reporter(options.report.color, options.report.warnings);
  std::string lines;
  bool isRead = survey(options, [&](const Unit &unit, const Site &site, const Verdict &verdict) {
    std::optional<Refusal> obstacle = verdict.refusal ? verdict.refusal : verdict.doubt;
    const SourceToken *token = site.token ? &unit.stream.tokens[*site.token] : nullptr;
    if (!obstacle && token->isFromMacro)
      obstacle = Refusal{Reason::UnsupportedCode, {}, "it is independent, but a macro writes it"};
    if (!obstacle)
      obstacle = findOverlappingViews(*unit.module, site.place, verdict.keptApart);
    if (obstacle)
      explain(reporter, site, "this loop is not marked", *obstacle);
    if (token)
      lines += (obstacle ? "unsafe " : "safe ") +
               std::to_string(token->directiveOffset.value_or(token->span.begin)) + ' ' +
               unit.stream.buffers[token->buffer].path + '\n';
    return !obstacle;
  });
  return isRead ? std::optional(lines) : std::nullopt;
}

} // namespace tornado
