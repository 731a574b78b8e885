#include "OmpBarriers.h"

#include "Captures.h"
#include "NodeMaker.h"
#include "tornado/Support/Outlined.h"

using namespace clang;

namespace tornado {
namespace {

bool isBarrier(const Directive *directive) { return directive->has("barrier"); }

/// Where the user's text of a statement starts. That for `atomic` or `unroll` starts at the pragma.
SourceLocation writtenStartOf(const Stmt *statement, const Source &source) {
  const auto *wrapper = dyn_cast<IfStmt>(statement);
  if (wrapper && wrapper->getElse() && !source.tokenAt(wrapper->getBeginLoc()))
    return writtenStartOf(wrapper->getElse(), source);
  const auto *hinted = dyn_cast<AttributedStmt>(statement);
  return (hinted ? hinted->getSubStmt() : statement)->getBeginLoc();
}

/// Calls `visit` for each barrier of the block itself, with the number of statements before it.
void forEachBarrier(const CompoundStmt &block, const Source &source,
                    llvm::function_ref<void(const Directive &, unsigned)> visit) {
  for (unsigned index = 0; index <= block.size(); ++index) {
    SourceLocation next = index < block.size() ? writtenStartOf(block.body_begin()[index], source)
                                               : block.getRBracLoc();
    if (std::optional<unsigned> token = source.tokenAt(next))
      for (const Directive *directive : source.directivesBefore(*token))
        if (isBarrier(directive))
          visit(*directive, index);
  }
}

void collectBarriers(Stmt *code, const Source &source, std::set<const Directive *> &found) {
  if (auto *block = dyn_cast<CompoundStmt>(code))
    forEachBarrier(*block, source,
                   [&](const Directive &barrier, unsigned) { found.insert(&barrier); });
  for (Stmt *child : code->children())
    if (child)
      collectBarriers(child, source, found);
}

class BarrierMaker : NodeMaker {
public:
  using NodeMaker::NodeMaker;

  /// Returns null if it has none.
  Stmt *withMarkers(const CompoundStmt &old, const Source &source) {
    std::vector<Stmt *> statements(old.body_begin(), old.body_end());
    unsigned added = 0;
    forEachBarrier(old, source, [&](const Directive &barrier, unsigned index) {
      llvm::SaveAndRestore at(location, barrier.keyword);
      statements.insert(statements.begin() + index + added++, call(marker::barrier, {}));
    });
    return added ? block(statements) : nullptr;
  }
};

} // namespace

bool barriersStandInBlocks(Stmt *code, const Source &source) {
  std::set<const Directive *> found;
  collectBarriers(code, source, found);
  return llvm::all_of(source.directivesIn(code->getSourceRange()), [&](const Directive *directive) {
    return !isBarrier(directive) || found.contains(directive);
  });
}

void markBarriers(Stmt *&code, ASTContext &context, const Source &source,
                  llvm::function_ref<void(Stmt *&, Stmt *)> replace) {
  forEachSlot(code, [&](Stmt *&slot) {
    if (auto *old = dyn_cast<CompoundStmt>(slot))
      if (Stmt *marked = BarrierMaker(old->getSourceRange(), context).withMarkers(*old, source))
        replace(slot, marked);
  });
}

} // namespace tornado
