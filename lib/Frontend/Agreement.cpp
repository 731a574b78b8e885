#include "Agreement.h"

#include "Dialect.h"
#include "Layouts.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// All functions and variables that a function of the module can reach.
std::vector<const llvm::GlobalValue *> reachedSymbols(const llvm::Function *start,
                                                      const SymbolSet &unfollowed) {
  llvm::SetVector<const llvm::Value *> reached;
  reached.insert(start);
  std::vector<const llvm::GlobalValue *> symbols;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const llvm::Value *value = reached[next];
    if (const auto *symbol = dyn_cast<llvm::GlobalValue>(value); symbol && next > 0)
      symbols.push_back(symbol);
    auto addConstantsOf = [&](const llvm::User &user) {
      for (const llvm::Value *operand : user.operands())
        // A kernel may call what a constant table holds.
        if (isa<llvm::GlobalValue, llvm::ConstantExpr, llvm::ConstantAggregate>(operand))
          reached.insert(operand);
    };
    addConstantsOf(*cast<llvm::User>(value));
    if (const auto *function = dyn_cast<llvm::Function>(value);
        function && !unfollowed.contains(function))
      llvm::for_each(llvm::instructions(function), addConstantsOf);
  }
  return symbols;
}

/// gcc has had that order since version 7, and a flag turns it off.
constexpr const char *namesCalleeFirst =
    "__extension__({ struct tornado_order { bool tornado_is_named; "
    "tornado_order &tornado_name() { tornado_is_named = true; return *this; } "
    "bool tornado_ask() { return tornado_is_named; } "
    "bool tornado_pass(bool tornado_given) { return tornado_given; } } tornado_probe = {false}; "
    "tornado_probe.tornado_name().tornado_pass(tornado_probe.tornado_ask()); })";

/// Another flag turns this one off alone.
constexpr const char *assignsFromRight =
    "__extension__({ struct tornado_order { bool tornado_is_named, tornado_was_named; "
    "bool &tornado_name() { tornado_is_named = true; return tornado_was_named; } "
    "bool tornado_ask() { return tornado_is_named; } } tornado_probe = {false, false}; "
    "tornado_probe.tornado_name() = tornado_probe.tornado_ask(); !tornado_probe.tornado_was_named; "
    "})";

} // namespace

Agreement::Agreement(const ASTContext &context, const Source &source, const Findings &findings,
                     CodeGenerator &generator, Unit &unit)
    : context(context), source(source), generator(generator), unit(unit),
      divergence(context, source), order(context, findings, generator),
      closures(source, findings, unit.edits) {}

std::vector<const NamedDecl *> Agreement::check(const llvm::Function *outlined,
                                                const MarkedLoop &code,
                                                const std::vector<CapturedValue> &values,
                                                AssumptionSet &assumptions,
                                                const SymbolSet &unfollowed) {
  std::vector<const llvm::GlobalValue *> symbols = reachedSymbols(outlined, unfollowed);
  std::vector<const NamedDecl *> uses, tested;
  for (const llvm::GlobalValue *symbol : symbols)
    if (auto *named =
            dyn_cast_or_null<NamedDecl>(generator.GetDeclForMangledName(symbol->getName()));
        named && !unfollowed.contains(symbol))
      uses.push_back(named);
  TagSet shared;
  for (const CapturedValue &value : values) {
    if (!value.type.isNull())
      collectTags(value.type, shared);
    if (!value.capture.shapeTest.empty())
      tested.push_back(value.variable);
  }
  for (const NamedDecl *used : uses)
    if (const auto *variable = dyn_cast<VarDecl>(used))
      collectTags(variable->getType(), shared);

  TagSet exposed = shared;
  AssumptionSet needed;
  std::set<std::string> undecided;
  SmallVector<Stmt *> statements(code.followers.begin(), code.followers.end());
  if (code.loop)
    statements.push_back(code.loop);
  for (Stmt *statement : statements) {
    examine(statement, exposed);
    if (!source.hostIsClang)
      assumeOrder(order.findConflicts(statement, *code.function), needed, undecided);
  }
  leaveToLinkStep(*outlined, attribute::openOrders, undecided);
  for (const NamedDecl *used : uses)
    if (const auto *function = dyn_cast<FunctionDecl>(used))
      exposed.set_union(examine(*function, needed));
  llvm::append_range(uses, exposed);
  divergence.check(code, uses, tested);

  assumeLayouts(exposed, needed);
  for (const llvm::GlobalValue *symbol : symbols)
    assumeDefinition(*symbol, needed);
  closures.fix(shared);
  assumptions.merge(needed);
  return uses;
}

bool Agreement::holdsFor(const NamedDecl &definition, const llvm::GlobalObject &object,
                         AssumptionSet &assumptions) {
  try {
    divergence.check(definition);
    TagSet tags;
    if (const auto *function = dyn_cast<FunctionDecl>(&definition)) {
      tags = examine(*function, assumptions);
      leaveToLinkStep(object, attribute::openOrders, examined.at(function).undecidedOrders);
      leaveToLinkStep(object, attribute::hiddenAccesses, examined.at(function).hiddenAccesses);
      for (const ParmVarDecl *parameter : function->parameters())
        collectTags(parameter->getType(), tags);
      if (const auto *method = dyn_cast<CXXMethodDecl>(function))
        collectTags(declaredType(*method->getParent()), tags);
    } else if (const auto *variable = dyn_cast<VarDecl>(&definition)) {
      collectTags(variable->getType(), tags);
    }
    for (const TagDecl *tag : tags)
      divergence.check(*tag);
    assumeLayouts(tags, assumptions);
    assumeDefinition(object, assumptions);
    return true;
  } catch (const Refusal &) {
    return false;
  }
}

const TagSet &Agreement::examine(const FunctionDecl &declared, AssumptionSet &assumptions) {
  auto known = examined.find(&declared);
  if (known == examined.end()) {
    Examined own;
    if (const FunctionDecl *function = nullptr; Stmt *body = declared.getBody(function)) {
      examine(body, own.tags);
      if (!source.hostIsClang && source.isCompared(function->getLocation())) {
        assumeOrder(order.findConflicts(*function), own.assumptions, own.undecidedOrders);
        own.hiddenAccesses = order.findHiddenAccesses(*function);
      }
    }
    known = examined.emplace(&declared, std::move(own)).first;
  }
  assumptions.insert(known->second.assumptions.begin(), known->second.assumptions.end());
  return known->second.tags;
}

void Agreement::examine(Stmt *code, TagSet &tags) const {
  collectExposedTags(code, tags);
  if (const Expr *field = source.hostIsClang || context.getLangOpts().CPlusPlus
                              ? nullptr
                              : findWideBitField(code, context))
    throw Refusal{Reason::CompilersDiffer, source.placeOf(field->getExprLoc()),
                  "gcc computes with this bit-field in its own width, unless it is cast first"};
}

void Agreement::leaveToLinkStep(const llvm::GlobalObject &function, const char *attribute,
                                const std::set<std::string> &lines) {
  if (!lines.empty())
    generator.GetModule()
        ->getFunction(function.getName())
        ->addFnAttr(attribute, llvm::join(lines, "\n"));
}

void Agreement::assumeOrder(EvaluationOrder::Conflicts conflicts, AssumptionSet &assumptions,
                            std::set<std::string> &undecided) {
  undecided.merge(conflicts.undecided);
  if (conflicts.open)
    throw Refusal{
        Reason::EvaluationOrder, source.placeOf(conflicts.open->getExprLoc()),
        "one operand here changes what another uses, and compilers differ in which comes first"};
  if (!conflicts.anySettled)
    return;
  if (!settledOrder)
    settledOrder =
        add({"the host compiler does not evaluate operands in the order of C++17", "true",
             context.getLangOpts().CPlusPlus17
                 ? fill("(${a} && ${b})", {{"a", namesCalleeFirst}, {"b", assignsFromRight}})
                 : namesCalleeFirst,
             ""});
  assumptions.insert(*settledOrder);
}

void Agreement::assumeLayouts(const TagSet &tags, AssumptionSet &assumptions) {
  for (const TagDecl *tag : tags) {
    if (!assumed.contains(tag)) {
      std::optional<Assumption> layout = assumeLayout(*tag, source);
      assumed[tag] = layout ? std::optional(add(*layout)) : std::nullopt;
    }
    if (std::optional<unsigned> number = assumed[tag])
      assumptions.insert(*number);
  }
}

/// A program can replace the functions that a shared library exports, also for the library's calls.
void Agreement::assumeDefinition(const llvm::GlobalValue &symbol, AssumptionSet &assumptions) {
  const LangOptions &language = context.getLangOpts();
  const auto *function =
      dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(symbol.getName()));
  if (!language.PICLevel || language.PIE || !function || function->isInlined() ||
      !isa<llvm::Function>(symbol) || symbol.isDeclaration() || !symbol.hasExternalLinkage() ||
      !symbol.hasDefaultVisibility() || symbol.getName().starts_with("__tornado_"))
    return;
  auto [entry, isNew] = assumed.try_emplace(&symbol);
  if (isNew)
    entry->second =
        add({"the program has another definition of " + quote(function->getQualifiedNameAsString()),
             "", "", symbol.getName().ltrim('\1').str()});
  assumptions.insert(*entry->second);
}

unsigned Agreement::add(Assumption assumption) {
  unit.assumptions.push_back(std::move(assumption));
  return unit.assumptions.size() - 1;
}

} // namespace tornado
