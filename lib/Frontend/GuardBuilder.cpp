#include "GuardBuilder.h"

#include "Constructors.h"
#include "Outline.h"
#include "StatementKinds.h"
#include "Types.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Support/OpenClTasks.h"
#include "tornado/Support/Text.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Support/xxhash.h>

using namespace clang;

namespace tornado {
namespace {

/// Whether no other file can have a copy of it, which the linker might keep instead.
bool isOnlyCopy(const FunctionDecl &function) {
  const ASTContext &context = function.getASTContext();
  GVALinkage linkage = context.GetGVALinkageForFunction(&function);
  return linkage == GVA_Internal || linkage == GVA_StrongExternal ||
         (linkage != GVA_AvailableExternally &&
          context.getSourceManager().isInMainFile(function.getBody()->getBeginLoc()));
}

bool canAlwaysBeInlined(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  return !function.isVariadic() &&
         !(method && (method->isVirtual() || method->getParent()->isLambda())) &&
         !function.hasAttr<NoInlineAttr>() && !function.hasAttr<TargetAttr>() &&
         !function.isMultiVersion();
}

/// Members are destroyed after a destructor's body, without guards. The sizes in parameters' types
/// have none either.
bool canTakeOver(const FunctionDecl *function) {
  for (const ParmVarDecl *parameter : function->parameters())
    for (Stmt **size : sizeSlotsOf(parameter->getOriginalType()))
      if (touchesMemory(*size))
        return false;
  return !isa<CXXDestructorDecl>(function) && !function->isWeak() && !function->isMultiVersion();
}

std::string obstacleFor(const Refusal &refusal) {
  return "the host runs a statement that Tornado cannot follow: " + refusal.cause;
}

bool isPlainSymbol(StringRef name) {
  return llvm::all_of(name, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
}

bool isOnlyDereferenced(const llvm::Value &pointer) {
  return llvm::all_of(pointer.uses(), [](const llvm::Use &use) {
    const llvm::User *user = use.getUser();
    return isa<llvm::LoadInst, llvm::ICmpInst>(user) ||
           (isa<llvm::StoreInst>(user) &&
            use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex()) ||
           (isa<llvm::GetElementPtrInst>(user) && isOnlyDereferenced(*user));
  });
}

/// As a buffer that a function allocates in its first call does. The variable is only loaded and
/// stored.
bool ownsBlocks(const llvm::GlobalVariable &variable) {
  return variable.getValueType()->isPointerTy() && variable.hasInitializer() &&
         variable.getInitializer()->isNullValue() &&
         llvm::all_of(variable.users(), [](const llvm::User *user) {
           const auto *store = dyn_cast<llvm::StoreInst>(user);
           if (!store)
             return user->getType()->isPointerTy() && isOnlyDereferenced(*user);
           const llvm::Value *block = store->getValueOperand();
           return isCallOfAny(block, {"malloc", "calloc", "aligned_alloc", "_Znwm", "_Znam"}) &&
                  block->hasOneUse();
         });
}

} // namespace

GuardBuilder::GuardBuilder(Sema &sema, const Source &source, const Findings &findings,
                           CaptureFinder &captureFinder, CodeGenerator &generator,
                           bool wholeProgram)
    : context(sema.Context), source(source), captureFinder(captureFinder), generator(generator),
      reach(source, findings, wholeProgram) {
  for (const auto &[token, definition] : reach.definitions) {
    bool mayWaitForLink = llvm::all_of(definition.instances, [&](const FunctionDecl *function) {
      return canTakeOver(function) && isOnlyCopy(*function) &&
             (!function->isInlined() ||
              context.getSourceManager().isInMainFile(function->getBody()->getBeginLoc()));
    });
    if (!definition.reaches || (definition.isTentative && !mayWaitForLink))
      continue;
    try {
      if (llvm::any_of(definition.instances,
                       [&](FunctionDecl *function) { return findings.functions.lookup(function); }))
        throw Unguardable{"may run at compile time"};
      Candidate candidate{&definition, placeGuards(definition, reach, source), {}};
      for (PlacedGuard &guard : candidate.plan.guards)
        outline(definition, guard, candidate.captured.emplace_back(definition.instances.size()));
      candidates.push_back(std::move(candidate));
    } catch (const Unguardable &unguardable) {
      giveUp(definition, unguardable.reason);
    }
  }
  for (const Candidate &candidate : candidates)
    for (FunctionDecl *instance : candidate.definition->instances)
      if (auto *constructor = dyn_cast<CXXConstructorDecl>(instance))
        markBody(*constructor);
}

void GuardBuilder::giveUp(const Definition &definition, const std::string &reason) {
  const FunctionDecl *function = definition.instances[0];
  if (!definition.isTentative || definition.hasLoop)
    unguardedFunctions.emplace_back(source.placeOf(function->getLocation()),
                                    quote(nameOfFunction(function)) + ' ' + reason);
  anyPart(definition.instances[0]->getBody(), [&](Stmt *statement) {
    if (std::optional<MarkedLoop> schedule = asSchedule(statement))
      idleSchedules.emplace_back(source.placeOf(source.log.pragmas[schedule->pragma].keyword),
                                 "its function " + reason);
    return false;
  });
}

void GuardBuilder::outline(const Definition &definition, PlacedGuard &guard,
                           std::vector<std::vector<CapturedValue>> &captured) {
  // In a region, the name of a global variable may mean each thread's copy.
  std::set<std::string> privatised;
  for (const Directive *directive :
       source.directivesIn(definition.instances[0]->getBody()->getSourceRange()))
    privatised.merge(directive->namesIn({"private", "firstprivate", "reduction"}));
  for (auto [function, code, values] : llvm::zip(definition.instances, guard.code, captured))
    try {
      if (code.statement)
        values = captureFinder.find({0, {}, function, code.statement, {}}, privatised,
                                    /*replacesArrays=*/true);
    } catch (const Refusal &refusal) {
      code = {.obstacle = obstacleFor(refusal)};
    }
  guard.point.captures = mergeCaptures(captured);
  for (Capture &capture : guard.point.captures)
    capture.isContainer = capture.mayBeModified = false;

  for (auto [function, code, values] : llvm::zip(definition.instances, guard.code, captured)) {
    std::string name = "__tornado_statement" + std::to_string(statementCount++);
    values = inGlueOrder(guard.point.captures, values, function);
    guard.point.instances.push_back(
        code.statement
            ? outlineStatement(code.statement, code.isResult, values, name, context, generator)
        : code.destructor ? outlineDestructor(*code.destructor, name, generator)
                          : HostStatement{nullptr, code.obstacle, {}});
    guard.point.instances.back().isThreaded = code.isThreaded;
  }
}

GuardedFunction GuardBuilder::complete(Candidate &candidate, Identities &identities,
                                       Agreement &agreement) {
  const Definition &definition = *candidate.definition;
  // Code that only the host compiler sees would have no guard.
  if (llvm::any_of(source.differences, [&](const Difference &difference) {
        return difference.begin <= definition.body.last && difference.end > definition.body.first &&
               !viewsDeclaredAround(difference, source);
      }))
    throw Unguardable{"is not the same for Clang as for the host compiler"};

  GuardedFunction function;
  function.end = source.placeOf(definition.instances[0]->getBody()->getEndLoc());
  function.bodyToken = definition.body.first;
  function.isTentative = definition.isTentative;
  function.meetsTeam = candidate.plan.meetsTeam;
  function.startsTeam = candidate.plan.startsTeam;
  function.mapsForOpenMp = candidate.plan.mapsForOpenMp;
  function.mapsForOpenAcc = candidate.plan.mapsForOpenAcc;
  Site keyed;
  keyed.instances.resize(definition.instances.size());
  identities.assignKeys(keyed, {definition.instances.data(), definition.instances.size()});
  function.key = keyed.key;
  for (const Instance &instance : keyed.instances)
    function.instances.push_back(instance.refusal ? std::nullopt : std::optional(instance.key));
  for (const FunctionDecl *instance : definition.instances)
    function.code.push_back(emitted.contains(instance) ? emitted[instance].front() : nullptr);

  for (auto [guard, captured] : llvm::zip(candidate.plan.guards, candidate.captured)) {
    for (auto [owner, code, values, statement] :
         llvm::zip(definition.instances, guard.code, captured, guard.point.instances))
      try {
        if (statement.function)
          agreement.check(statement.function, {0, {}, owner, code.statement, {}}, values,
                          guard.point.markedLoop ? guard.point.assumptions : function.assumptions,
                          guardedCode);
      } catch (const Refusal &refusal) {
        statement = {nullptr, obstacleFor(refusal), {}};
      }
    function.points.push_back(std::move(guard.point));
  }
  return function;
}

/// A caller without cleanups must not hand data to a callee that may throw past it.
std::string GuardBuilder::symbolFor(const llvm::Function &function, bool callerUnwinds) const {
  StringRef name = function.getName();
  std::string symbol =
      (callerUnwinds ? "tornado_guarded_x_" : "tornado_guarded_c_") +
      (isPlainSymbol(name) ? name.str() : llvm::utohexstr(llvm::xxh3_64bits(name)));
  if (function.hasLocalLinkage())
    symbol += '_' + llvm::utohexstr(llvm::xxh3_64bits(source.stream.buffers[0].text));
  return symbol;
}

void GuardBuilder::markGuarded(const Definition &definition, GuardedFunction &function) {
  const FunctionDecl *first = definition.instances[0];
  const FunctionDecl *pattern = first->getTemplateInstantiationPattern();
  std::optional<unsigned> start = source.tokenAt((pattern ? pattern : first)->getInnerLocStart());
  bool unwinds = context.getLangOpts().Exceptions;
  for (const FunctionDecl *instance : definition.instances)
    for (llvm::Function *code : emitted.lookup(instance)) {
      bool needsInlining = !isOnlyCopy(*instance);
      if (!canTakeOver(instance) ||
          (needsInlining && (!start || !source.stream.tokens[*start].inHostOutput ||
                             !canAlwaysBeInlined(*instance) || definition.isRecursive()))) {
        code->addFnAttr(attribute::opaque);
        continue;
      }
      if (needsInlining) {
        function.inlineToken = start;
        function.isDeclaredInline = (pattern ? pattern : first)->isInlined();
      }
      if (isa<CXXConstructorDecl>(instance))
        code->addFnAttr(attribute::constructor);
      if (definition.isTentative)
        code->addFnAttr(attribute::guardedIf, symbolFor(*code, unwinds));
      else
        code->addFnAttr(attribute::guarded, needsInlining ? attribute::ownCopy : "");
      if (definition.isTentative || (!needsInlining && !code->isDiscardableIfUnused())) {
        function.symbols.push_back(symbolFor(*code, true));
        if (!context.getLangOpts().CXXExceptions)
          function.symbols.push_back(symbolFor(*code, false));
      }
    }
}

void GuardBuilder::markOthers() {
  for (llvm::Function &code : *generator.GetModule())
    if (const auto *function =
            dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName()));
        function && code.isDeclaration() && reach.isInOtherFile(*function) &&
        !isa<CXXConstructorDecl>(function) && isPlainSymbol(code.getName()))
      code.addFnAttr(attribute::guardedIf, symbolFor(code, context.getLangOpts().Exceptions));
  if (llvm::Function *entry = generator.GetModule()->getFunction(openClTaskEntry))
    entry->addFnAttr(attribute::guarded);

  llvm::SmallPtrSet<const DeclContext *, 8> withPragmas;
  for (const auto &[token, definition] : reach.definitions) {
    if (definition.hasPragma)
      for (const FunctionDecl *instance : definition.instances)
        for (const DeclContext *scope = instance; scope; scope = scope->getParent())
          withPragmas.insert(scope);
    // Clang has ignored these pragmas.
    if (hasTeamPragma(definition.body, source))
      for (const FunctionDecl *instance : definition.instances)
        for (llvm::Function *code : emitted.lookup(instance))
          if (!code->hasFnAttribute(attribute::guarded) &&
              !code->hasFnAttribute(attribute::guardedIf))
            code->addFnAttr(attribute::opaque);
  }
  for (llvm::GlobalVariable &variable : generator.GetModule()->globals())
    if (const auto *declared =
            dyn_cast_or_null<VarDecl>(generator.GetDeclForMangledName(variable.getName()));
        variable.hasInternalLinkage() && (!declared || declared->isStaticLocal()) &&
        llvm::all_of(variable.users(), [&](llvm::User *user) {
          auto *access = dyn_cast<llvm::Instruction>(user);
          const Decl *owner =
              access ? generator.GetDeclForMangledName(access->getFunction()->getName()) : nullptr;
          return owner && llvm::getLoadStorePointerOperand(access) == &variable &&
                 !withPragmas.contains(cast<FunctionDecl>(owner)->getDefinition());
        })) {
      variable.addAttribute(attribute::unshared);
      if (ownsBlocks(variable))
        variable.addAttribute(attribute::ownsBlocks);
    }
}

std::map<unsigned, unsigned> GuardBuilder::finish(Unit &unit, Identities &identities,
                                                  Agreement &agreement) {
  defineBodyMarker(*generator.GetModule());
  for (llvm::Function &code : *generator.GetModule())
    if (const auto *function =
            dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName()));
        function && function->isDefined())
      emitted[function->getDefinition()].push_back(&code);

  auto codeOf = [&](const Candidate &candidate) {
    SmallVector<llvm::Function *> all;
    for (const FunctionDecl *instance : candidate.definition->instances)
      llvm::append_range(all, emitted.lookup(instance));
    return all;
  };
  for (const Candidate &candidate : candidates)
    for (llvm::Function *code : codeOf(candidate))
      guardedCode.insert(code);

  std::map<unsigned, unsigned> frames;
  for (Candidate &candidate : candidates)
    try {
      GuardedFunction function = complete(candidate, identities, agreement);
      markGuarded(*candidate.definition, function);
      if (function.isTentative && function.symbols.empty())
        continue;
      for (unsigned pragma : candidate.plan.pragmas)
        frames[pragma] = unit.functions.size();
      unit.functions.push_back(std::move(function));
    } catch (const Unguardable &unguardable) {
      giveUp(*candidate.definition, unguardable.reason);
      for (llvm::Function *code : codeOf(candidate))
        code->addFnAttr(attribute::opaque);
    }
  markOthers();
  unit.unguardedFunctions = std::move(unguardedFunctions);
  unit.idleSchedules = std::move(idleSchedules);
  return frames;
}

} // namespace tornado
