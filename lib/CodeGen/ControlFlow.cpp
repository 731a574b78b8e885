// Scopes follow the dominator tree, so each variable is in scope wherever SSA uses it. A block with
// one way in is printed where that branch is, one with several after its dominator's construct, and
// a loop's exits after the loop.
#include "ControlFlow.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

/// Clang allows 256 levels of brackets.
constexpr unsigned deepestNesting = 40;

void appendIndented(Lines &lines, const Lines &inner) {
  for (const std::string &statement : inner)
    for (StringRef line : split(statement, '\n'))
      lines.push_back((line.starts_with("#") || line.starts_with("@") ? "" : "  ") + line.str());
}

PHINode *counterOf(const Loop &loop) {
  auto phis = loop.getHeader()->phis();
  auto found = find_if(phis, [](PHINode &phi) { return tagOf(&phi, Tag::Counter); });
  return found == phis.end() ? nullptr : &*found;
}

bool isNearInnermost(const Loop &loop) {
  return loop.getSubLoops().size() <= 1 && all_of(loop, std::mem_fn(&Loop::isInnermost));
}

/// The head of a tree's loop that can take its steps in rounds, or nothing.
std::string headWithRounds(const Loop &loop, StatementPrinter &statements) {
  auto *branch = cast<BranchInst>(loop.getHeader()->getTerminator());
  std::optional<Index> number = tagOf(branch, Tag::TreeLoop);
  PHINode *counter = counterOf(loop);
  Value *trips = nullptr, *width = nullptr;
  if (!number || !counter || !isNearInnermost(loop) || loop.getExitingBlock() != loop.getHeader() ||
      !loop.contains(branch->getSuccessor(0)) ||
      !match(branch->getCondition(),
             m_SpecificICmp(ICmpInst::ICMP_ULT, m_Specific(counter), m_Value(trips))) ||
      !match(counter->getIncomingValueForBlock(loop.getLoopLatch()),
             m_Add(m_Specific(counter), m_Value(width))) ||
      !loop.isLoopInvariant(trips) || !loop.isLoopInvariant(width))
    return "";
  return formatv("FOR_STEPS({0}, {1}, {2}, {3}) {{", *number, statements.operand(counter),
                 statements.operand(width), statements.operand(trips));
}

std::string unrollHintFor(const Loop &loop) {
  if (any_of(loop.getHeader()->phis(), [](PHINode &phi) { return tagOf(&phi, Tag::Remainder); }))
    return "#pragma unroll 1";
  if (std::optional<int> count = getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count"))
    return "#pragma unroll " + std::to_string(*count);
  if (getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable"))
    return "#pragma unroll";
  std::optional<Index> number = tagOf(loop.getHeader()->getTerminator(), Tag::TreeLoop);
  return number && !loop.isInnermost() && !counterOf(loop)
             ? formatv("#if UNROLLS_{0}\n#pragma unroll\n#endif", *number).str()
             : "";
}

class Structurer {
public:
  Structurer(Function &function, StatementPrinter &statements)
      : statements(statements), dominators(function), loops(dominators) {
    DenseMap<BasicBlock *, unsigned> nesting;
    for (BasicBlock *block : ReversePostOrderTraversal(&function)) {
      numbers.try_emplace(block, numbers.size());
      if (block->isEntryBlock())
        continue;
      BasicBlock *leader = dominators[block]->getIDom()->getBlock();
      Loop *left = nullptr;
      for (Loop *loop = loops.getLoopFor(leader); loop && !loop->contains(block);
           loop = loop->getParentLoop())
        left = loop;
      auto waysIn = count_if(predecessors(block),
                             [&](BasicBlock *from) { return !dominators.dominates(block, from); });
      nesting[block] = nesting[leader];
      if (waysIn == 1 && (isDeadEnd(block) || (!left && nesting[leader] < deepestNesting))) {
        inlined.insert(block);
        ++nesting[block];
      } else {
        (left ? afterLoop[left] : afterBlock[leader]).push_back(block);
      }
    }
  }

  std::string print(Function &function) {
    Lines lines = statements.declarations(), body = tree(&function.getEntryBlock(), {}), indented;
    if (!usedLabels.empty() || any_of(body, [](StringRef line) { return line.contains("FAIL("); }))
      lines.push_back(statements.allowJumps());
    append_range(lines, body);
    appendIndented(indented, lines);
    std::string text;
    for (StringRef line : indented)
      if (!line.consume_front("@") || usedLabels.contains(line.split(':').first))
        text += line.str() + '\n';
    return text;
  }

private:
  /// Where control goes by falling off the end, by `continue` and by `break`.
  struct Context {
    BasicBlock *next = nullptr, *header = nullptr, *exit = nullptr;
  };

  std::string labelOf(BasicBlock *block) { return "block" + std::to_string(numbers[block]); }

  /// `first`, and then the blocks that follow it in the same scope.
  Lines sequence(ArrayRef<BasicBlock *> followers, Context context,
                 function_ref<Lines(Context)> first) {
    auto before = [&](std::size_t index) {
      return Context{index < followers.size() ? followers[index] : context.next, context.header,
                     context.exit};
    };
    Lines lines = first(before(0));
    for (auto [index, follower] : enumerate(followers)) {
      lines.push_back('@' + labelOf(follower) + ":;");
      append_range(lines, tree(follower, before(index + 1)));
    }
    return lines;
  }

  Lines tree(BasicBlock *block, Context context) {
    if (!loops.isLoopHeader(block))
      return straight(block, context);
    return sequence(afterLoop[loops.getLoopFor(block)], context, [&](Context outer) {
      Lines body = straight(block, {block, block, outer.next}),
            lines{'@' + labelOf(block) + "_again:;", "for (;;) {"};
      const Loop &loop = *loops.getLoopFor(block);
      std::string hint = unrollHintFor(loop);
      // `if (!test) break;` at the top is the loop's own test.
      StringRef first = body.empty() ? "" : StringRef(body.front());
      if (body.size() > 1 && first.consume_front("if (!(") && first.consume_back("))") &&
          body[1] == "  break;") {
        lines.back() = "while (" + first.str() + ") {";
        body.erase(body.begin(), body.begin() + 2);
        if (std::string head = headWithRounds(loop, statements); !head.empty()) {
          lines.back() = head;
          hint.clear();
        }
      }
      if (!hint.empty())
        lines.insert(lines.end() - 1, hint);
      appendIndented(lines, body);
      lines.emplace_back("}");
      return lines;
    });
  }

  Lines straight(BasicBlock *block, Context context) {
    return sequence(afterBlock[block], context, [&](Context inner) {
      Lines lines = statements.statementsOf(*block);
      auto *branch = dyn_cast<BranchInst>(block->getTerminator());
      if (branch)
        append_range(lines, branch->isConditional() ? conditional(*branch, inner)
                                                    : edge(block, branch->getSuccessor(0), inner));
      else if (inner.next && (lines.empty() || !StringRef(lines.back()).starts_with("FAIL")))
        lines.emplace_back("return;");
      return lines;
    });
  }

  Lines edge(BasicBlock *from, BasicBlock *to, Context context) {
    Lines lines = statements.copiesOn(*from, *to);
    bool isBackwards = dominators.dominates(to, from);
    if (inlined.contains(to) && !isBackwards)
      append_range(lines, tree(to, context));
    else if (to != context.next)
      lines.push_back(to == context.header ? "continue;"
                      : to == context.exit ? "break;"
                                           : jumpTo(to, isBackwards));
    return lines;
  }

  std::string jumpTo(BasicBlock *block, bool isBackwards) {
    std::string label = labelOf(block) + (isBackwards ? "_again" : "");
    usedLabels.insert(label);
    return "goto " + label + ';';
  }

  static bool leaves(const Lines &lines) {
    StringRef last = lines.empty() ? "" : StringRef(lines.back());
    return last == "break;" || last == "continue;" || last == "return;" ||
           last.starts_with("goto ") || last.starts_with("FAIL");
  }

  Lines conditional(BranchInst &branch, Context context) {
    Lines first = edge(branch.getParent(), branch.getSuccessor(0), context),
          second = edge(branch.getParent(), branch.getSuccessor(1), context);
    bool truth =
        !(first.empty() || (leaves(second) && (!leaves(first) || second.size() < first.size())));
    if (!truth)
      std::swap(first, second);
    bool needsElse = !second.empty() && !leaves(first);
    bool needsBraces = needsElse || first.size() != 1 || !leaves(first);
    Lines lines{"if (" + statements.condition(branch.getCondition(), truth).text +
                (needsBraces ? ") {" : ")")};
    appendIndented(lines, first);
    if (needsElse) {
      lines.emplace_back("} else {");
      appendIndented(lines, std::exchange(second, {}));
    }
    if (needsBraces)
      lines.emplace_back("}");
    append_range(lines, second);
    return lines;
  }

  StatementPrinter &statements;
  DominatorTree dominators;
  LoopInfo loops;
  DenseMap<BasicBlock *, unsigned> numbers;
  SmallPtrSet<BasicBlock *, 16> inlined;
  std::map<BasicBlock *, std::vector<BasicBlock *>> afterBlock;
  std::map<Loop *, std::vector<BasicBlock *>> afterLoop;
  StringSet<> usedLabels;
};

} // namespace

std::string printBody(Function &function, StatementPrinter &statements) {
  return Structurer(function, statements).print(function);
}

} // namespace tornado
