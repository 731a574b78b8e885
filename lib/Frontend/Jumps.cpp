#include "Jumps.h"

using namespace clang;

namespace tornado {
namespace {

bool isTied(Stmt *statement, bool inLoop, bool inSwitch) {
  if (isa<LabelStmt>(statement) || (isa<SwitchCase>(statement) && !inSwitch) ||
      (isa<BreakStmt>(statement) && !inLoop && !inSwitch) ||
      (isa<ContinueStmt>(statement) && !inLoop))
    return true;
  inLoop |= isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(statement);
  inSwitch |= isa<SwitchStmt>(statement);
  return llvm::any_of(partsOf(statement),
                      [&](Stmt *part) { return isTied(part, inLoop, inSwitch); });
}

const char *obstacleIn(Stmt *statement) {
  const auto *call = dyn_cast<CallExpr>(statement);
  if (call && call->getDirectCallee() && call->getDirectCallee()->hasAttr<ReturnsTwiceAttr>())
    return "calls 'setjmp' or the like";
  const auto *declarations = dyn_cast<DeclStmt>(statement);
  if (isa<AddrLabelExpr>(statement) ||
      (declarations && isa<LabelDecl>(*declarations->decl_begin())))
    return "has local labels, or takes the address of one";
  const auto *attributed = dyn_cast<AttributedStmt>(statement);
  if (attributed && hasSpecificAttr<MustTailAttr>(attributed->getAttrs()))
    return "must end in a tail call";
  return nullptr;
}

} // namespace

bool isTiedToSurroundings(Stmt *statement) { return isTied(statement, false, false); }

bool mayLeave(Stmt *body) {
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchStmt>(body))
    return anyPart(body, llvm::IsaPred<ReturnStmt, GotoStmt>);
  return isa<BreakStmt, ReturnStmt, GotoStmt>(body) || llvm::any_of(partsOf(body), mayLeave);
}

Jumps::Jumps(Stmt *body, const Source &source) {
  auto add = [&](SourceLocation from, SourceLocation to) {
    jumps.emplace_back(source.tokenAt(from).value_or(0), source.tokenAt(to).value_or(0));
  };
  anyPart(body, [&](Stmt *statement) {
    hasLabels |= isa<LabelStmt>(statement);
    if (auto *jump = dyn_cast<GotoStmt>(statement))
      add(jump->getGotoLoc(), jump->getLabel()->getStmt()->getIdentLoc());
    if (auto *choice = dyn_cast<SwitchStmt>(statement))
      for (SwitchCase *label = choice->getSwitchCaseList(); label;
           label = label->getNextSwitchCase())
        add(choice->getSwitchLoc(), label->getKeywordLoc());
    return (obstacle = obstacleIn(statement)) != nullptr;
  });
}

bool Jumps::enter(TokenRange range) const {
  auto isWithin = [&](unsigned token) { return token >= range.first && token <= range.last; };
  return llvm::any_of(jumps,
                      [&](auto jump) { return !isWithin(jump.first) && isWithin(jump.second); });
}

} // namespace tornado
