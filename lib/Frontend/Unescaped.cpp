#include "Unescaped.h"

#include "Reach.h"
#include "tornado/Analysis/PointerFlow.h"

#include <llvm/IR/InstIterator.h>

using namespace clang;

namespace tornado {
namespace {

/// Smaller objects are not worth a call, and the runtime does not know such blocks.
constexpr std::uint64_t smallestArray = 256;

/// Whether the host compiler may pass pointers on otherwise. Declarations in headers pass none.
bool mayFlowOtherwise(const Source &source, const Findings &findings) {
  const std::vector<SourceToken> &tokens = source.stream.tokens;
  return llvm::any_of(source.differences, [&](const Difference &difference) {
    return difference.end >= tokens.size() || tokens[difference.end].buffer == 0 ||
           tokens[difference.begin - (difference.begin > 0)].buffer == 0 ||
           llvm::any_of(llvm::make_first_range(findings.functions), [&](FunctionDecl *function) {
             std::optional<TokenRange> own = source.tokensOf(function->getSourceRange());
             return own && difference.begin <= own->last && difference.end >= own->first;
           });
  });
}

/// The IR does not show that such a structure may overlay a pointer.
bool usesStructureInUnion(FunctionDecl *function) {
  return function->getBody() && anyPart(function->getBody(), [](Stmt *part) {
           auto *access = dyn_cast<MemberExpr>(part);
           auto *member = access ? dyn_cast<FieldDecl>(access->getMemberDecl()) : nullptr;
           return member && member->getParent()->isUnion() &&
                  member->getType()->getBaseElementTypeUnsafe()->isRecordType();
         });
}

bool allocatesArray(const Stmt *statement) {
  if (const auto *creation = dyn_cast<CXXNewExpr>(statement))
    return creation->isArray() && !creation->getNumPlacementArgs();
  const auto *call = dyn_cast<CallExpr>(statement);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->getIdentifier() &&
         llvm::is_contained({"malloc", "calloc", "aligned_alloc"}, callee->getName());
}

bool isSmallBlock(const llvm::CallBase &allocation) {
  std::uint64_t bytes = 1;
  for (const llvm::Value *factor : allocation.args())
    bytes *= isa<llvm::ConstantInt>(factor) ? cast<llvm::ConstantInt>(factor)->getZExtValue()
                                            : smallestArray;
  return bytes < smallestArray;
}

/// A macro puts all its calls in one place, so each of those has to pass.
bool passesAt(const Place &place, const llvm::Function &code,
              const llvm::DenseSet<const llvm::Value *> &unescaped) {
  bool isFound = false;
  for (const llvm::Instruction &instruction : llvm::instructions(code)) {
    const auto *call = dyn_cast<llvm::CallBase>(&instruction);
    const llvm::DebugLoc &location = instruction.getDebugLoc();
    if (!call || !call->getType()->isPointerTy() || !location || location.getLine() != place.line ||
        location.getCol() != place.column)
      continue;
    if (!unescaped.contains(call))
      return false;
    isFound |= !isSmallBlock(*call);
  }
  return isFound;
}

} // namespace

void listUnescaped(CodeGenerator &generator, const Source &source, const Findings &findings,
                   Unit &unit) {
  if (unit.sites.empty() || unit.functions.empty() || findings.functions.empty() ||
      mayFlowOtherwise(source, findings) ||
      llvm::any_of(llvm::make_first_range(findings.functions), usesStructureInUnion))
    return;
  const llvm::Module &module = *generator.GetModule();
  const LangOptions &language = findings.functions.front().first->getLangOpts();
  bool isExecutable = !language.PICLevel || language.PIE;
  llvm::DenseSet<const llvm::Value *> unescaped = findUnescaped(module, isExecutable);

  // A library's variables may be unloaded, and their place taken by others.
  for (const llvm::GlobalVariable &variable : module.globals())
    if (auto named = unit.globals.find(variable.getName().str());
        isExecutable && named != unit.globals.end() && named->second.hasSize &&
        unescaped.contains(&variable) && !variable.isThreadLocal() &&
        module.getDataLayout().getTypeAllocSize(variable.getValueType()) >= smallestArray)
      unit.unescapedVariables.push_back(named->second.expression);

  for (const llvm::Function &code : module) {
    const auto *declared =
        dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName()));
    const FunctionDecl *function = declared ? declared->getDefinition() : nullptr;
    // Other instances and variants would share the text.
    if (!function || !function->getBody() || function->isTemplateInstantiation() ||
        function->isConstexpr() || isa<CXXMethodDecl>(function) || !code.hasExactDefinition())
      continue;
    anyPart(function->getBody(), [&](Stmt *part) {
      std::optional<TokenRange> range =
          allocatesArray(part) ? source.tokensOf(part->getSourceRange()) : std::nullopt;
      if (range && source.stream.tokens[range->first].inHostOutput &&
          source.stream.tokens[range->last].inHostOutput &&
          passesAt(source.placeOf(cast<Expr>(part)->getExprLoc()), code, unescaped))
        unit.unescapedBlocks.emplace_back(range->first, range->last);
      return false;
    });
  }
}

} // namespace tornado
