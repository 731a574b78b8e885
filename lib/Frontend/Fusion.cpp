#include "Fusion.h"

#include "Reach.h"
#include "StatementKinds.h"

using namespace clang;

namespace tornado {
namespace {

constexpr std::size_t mostFused = 8;

/// Spells parts of a nest so that the names of the counters that it declares do not show.
class Spelling {
public:
  Spelling(Stmt *loop, const Source &source) : source(source), nest(perfectNestOf(loop)) {
    for (auto [level, inner] : llvm::enumerate(nest))
      if (auto *start = dyn_cast_or_null<DeclStmt>(inner->getInit());
          start && start->isSingleDecl())
        hide(*start->getSingleDecl(), '#' + std::to_string(level));
  }

  std::string of(SourceRange range) const {
    std::string text;
    if (std::optional<TokenRange> tokens = source.tokensOf(range))
      for (unsigned token : llvm::seq_inclusive(tokens->first, tokens->last))
        text += (hidden.contains(token) ? hidden.at(token) : source.stream.tokens[token].spelling) +
                ' ';
    return text;
  }

  std::string ofHeads() const {
    std::string heads;
    for (ForStmt *loop : nest)
      heads += of({loop->getBeginLoc(), loop->getRParenLoc()});
    return heads;
  }

private:
  void hide(const Decl &counter, const std::string &name) {
    auto hideAt = [&](SourceLocation location) {
      if (std::optional<unsigned> token = source.tokenAt(location))
        hidden[*token] = name;
    };
    hideAt(counter.getLocation());
    anyPart(nest[0], [&](Stmt *part) {
      if (auto *mention = dyn_cast<DeclRefExpr>(part); mention && mention->getDecl() == &counter)
        hideAt(mention->getLocation());
      return false;
    });
  }

  const Source &source;
  std::vector<ForStmt *> nest;
  std::map<unsigned, std::string> hidden;
};

bool canBeFused(const MarkedLoop &marked, const Source &source) {
  const Pragma &pragma = source.log.pragmas[marked.pragma];
  std::vector<ForStmt *> nest = perfectNestOf(marked.loop);
  std::optional<TokenRange> tokens = source.tokensOf(marked.loop->getSourceRange());
  return !nest.empty() && tokens && !hasTeamPragma(*tokens, source) && !marked.enclosingPragma &&
         pragma.items.empty() && !marked.function->isConstexpr() &&
         !(pragma.directive && pragma.directive->hasAny({"private", "if"})) &&
         !anyPart(
             nest.back()->getBody(),
             llvm::IsaPred<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, ContinueStmt, LabelStmt>);
}

/// How the loops spell their subscripts. It only saves making kernels that no launch could use.
class Subscripts {
public:
  /// Whether all that use a written array, this loop included, name the same element.
  bool admit(Stmt *loop, const Spelling &spelling) {
    collect(loop, spelling, false);
    return llvm::all_of(written,
                        [&](const std::string &array) { return elements[array].size() == 1; });
  }

private:
  static Expr *arrayOf(Stmt *element) {
    auto *call = dyn_cast<CXXOperatorCallExpr>(element);
    if (call && call->getOperator() == OO_Subscript)
      return call->getArg(0)->IgnoreParenImpCasts();
    auto *subscript = dyn_cast<ArraySubscriptExpr>(element);
    return subscript ? subscript->getBase()->IgnoreParenImpCasts() : nullptr;
  }

  void collect(Stmt *statement, const Spelling &spelling, bool isWritten, bool isRow = false) {
    Expr *array = arrayOf(statement);
    if (array && !isRow) {
      Expr *root = array;
      while (arrayOf(root))
        root = arrayOf(root);
      std::string name = spelling.of(root->getSourceRange());
      elements[name].insert(spelling.of(statement->getSourceRange()));
      if (isWritten)
        written.insert(name);
    }
    auto *binary = dyn_cast<BinaryOperator>(statement);
    auto *unary = dyn_cast<UnaryOperator>(statement);
    bool writesFirst = (binary && binary->isAssignmentOp()) ||
                       (unary && unary->isIncrementDecrementOp()) ||
                       (isWritten && isa<MemberExpr, ParenExpr>(statement));
    for (Stmt *part : partsOf(statement)) {
      bool leadsToArray =
          array && isa<Expr>(part) && cast<Expr>(part)->IgnoreParenImpCasts() == array;
      collect(leadsToArray ? array : part, spelling, std::exchange(writesFirst, false),
              leadsToArray);
    }
  }

  std::map<std::string, std::set<std::string>> elements;
  std::set<std::string> written;
};

using Neighbours = std::vector<const MarkedLoop *>;

/// The longest run at the start of the statements.
Neighbours runAt(ArrayRef<Stmt *> statements,
                 const llvm::DenseMap<Stmt *, const MarkedLoop *> &loops, const Source &source) {
  Neighbours run;
  Subscripts subscripts;
  std::string heads;
  for (Stmt *statement : statements.take_front(mostFused)) {
    std::optional<MarkedLoop> wrapper = asMarkedLoop(statement);
    const MarkedLoop *marked = wrapper ? loops.lookup(wrapper->loop) : nullptr;
    if (!marked || !canBeFused(*marked, source))
      break;
    Spelling spelling(marked->loop, source);
    if (run.empty())
      heads = spelling.ofHeads();
    if (spelling.ofHeads() != heads || !subscripts.admit(marked->loop, spelling))
      break;
    run.push_back(marked);
  }
  return run;
}

} // namespace

std::vector<ForStmt *> perfectNestOf(Stmt *loop) {
  std::vector<ForStmt *> nest;
  while (auto *inner = dyn_cast<ForStmt>(loop)) {
    nest.push_back(inner);
    loop = inner->getBody()->IgnoreContainers();
  }
  return nest;
}

std::vector<Neighbours> findNeighbours(const Findings &findings, const Source &source) {
  llvm::DenseMap<Stmt *, const MarkedLoop *> loops;
  llvm::SetVector<FunctionDecl *> functions;
  for (const MarkedLoop &marked : findings.loops) {
    loops[marked.loop] = &marked;
    functions.insert(marked.function);
  }
  std::vector<Neighbours> runs;
  for (FunctionDecl *function : functions)
    anyPart(function->getBody(), [&](Stmt *part) {
      auto *block = dyn_cast<CompoundStmt>(part);
      for (ArrayRef<Stmt *> rest = block ? ArrayRef(block->body_begin(), block->size())
                                         : ArrayRef<Stmt *>();
           rest.size() > 1;) {
        Neighbours run = asMarkedLoop(rest[1]) ? runAt(rest, loops, source) : Neighbours();
        rest = rest.drop_front(std::max<std::size_t>(run.size(), 1));
        if (run.size() > 1)
          runs.push_back(std::move(run));
      }
      return false;
    });
  return runs;
}

std::vector<CapturedValue> joinCaptures(ArrayRef<std::vector<CapturedValue>> parts,
                                        Stmt *firstLoop) {
  llvm::SmallPtrSet<const ValueDecl *, 4> counters;
  for (ForStmt *loop : perfectNestOf(firstLoop))
    if (auto *start = dyn_cast_or_null<BinaryOperator>(loop->getInit());
        start && start->getOpcode() == BO_Assign)
      if (auto *counter = dyn_cast<DeclRefExpr>(start->getLHS()))
        counters.insert(counter->getDecl());

  std::vector<CapturedValue> joined;
  for (const std::vector<CapturedValue> &values : parts)
    for (const CapturedValue &value : values) {
      if (value.type.isNull())
        continue;
      auto same = llvm::find_if(joined, [&](const CapturedValue &other) {
        return other.capture.expression == value.capture.expression;
      });
      if (same == joined.end()) {
        joined.push_back(value);
        continue;
      }
      if (same->capture.kind != value.capture.kind || value.capture.kind == Capture::Kind::Pack ||
          ((same->capture.mayBeModified || value.capture.mayBeModified) &&
           !counters.contains(value.variable)))
        throw Refusal{Reason::Dependence, {}, "one of its loops sets a variable for another"};
      same->isUnusedAfter &= value.isUnusedAfter;
    }
  return joined;
}

} // namespace tornado
