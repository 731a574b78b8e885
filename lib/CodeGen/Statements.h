// Turns the instructions of a function's blocks into statements. A value that is used once, in its
// own block, becomes part of its user's expression.
#ifndef TORNADO_LIB_CODEGEN_STATEMENTS_H
#define TORNADO_LIB_CODEGEN_STATEMENTS_H

#include "Access.h"
#include "tornado/Analysis/Variants.h"

#include <llvm/Analysis/LoopInfo.h>

namespace tornado {

using Lines = std::vector<std::string>;

struct HoistedVariable {
  std::string type, name;
  bool mayOutliveMeeting;
};

class StatementPrinter {
public:
  /// `counters` names the kernel's counter at each level, and `arguments` the function's pointers.
  StatementPrinter(Program &program, llvm::Function &function, Names names,
                   std::vector<std::string> counters, llvm::ArrayRef<std::string> arguments,
                   LaneValues laneValues = {});

  /// Of local arrays and of phis.
  Lines declarations();
  /// The first statement of a function that jumps out of blocks.
  std::string allowJumps();
  /// A phased function may leave any scope at a barrier, and come back. So it declares no
  /// variable itself, and this lists them once it has been printed.
  const std::vector<HoistedVariable> &hoistedVariables() const { return hoisted; }
  /// All but the terminator.
  Lines statementsOf(llvm::BasicBlock &block);
  /// Gives the phis of `to` their values.
  Lines copiesOn(llvm::BasicBlock &from, llvm::BasicBlock &to);
  Expression condition(const llvm::Value *value, bool truth);
  /// A value as the operand of any operator.
  std::string operand(const llvm::Value *value) {
    return expressions.of(value).within(Precedence::Unary);
  }

private:
  void countUses();
  Lines copiesOn(llvm::BasicBlock &from, llvm::BasicBlock &to, bool hasLanes);
  /// The cosine that is computed together with a sine, or the reverse.
  llvm::CallInst *partnerOf(llvm::Instruction &instruction) const;
  void addSineAndCosine(llvm::CallInst &first, llvm::CallInst &second, Lines &lines);
  bool canInline(llvm::Instruction &instruction);
  std::string declare(const llvm::Instruction &instruction, const Expression &value);
  std::string nameFor(const llvm::Value &value);
  void addStatements(llvm::Instruction &instruction, Lines &lines);
  void addInLockstep(llvm::Instruction &instruction, Lines &lines);
  std::string vectorMove(llvm::Instruction &instruction);
  /// What starts the statement that gives a variable its value.
  std::string introduce(const llvm::Instruction &instruction, const std::string &type,
                        const std::string &name);
  bool isUsedOnlyIn(const llvm::Value &value, const llvm::Loop &loop) const;
  bool mayOutliveMeeting(const llvm::Instruction &instruction) const;
  void addShare(llvm::Instruction &share, Lines &lines);
  void addPrint(llvm::CallInst &print, Lines &lines);
  void addFold(llvm::Instruction &fold, Lines &lines);
  /// Whether its expression has only operators on real numbers.
  bool isPlainArithmetic(const llvm::Value *value) const;
  bool isVectorCall(const llvm::Instruction &instruction) const;
  void addVectorCall(llvm::Instruction &instruction, Lines &lines);

  Program &program;
  llvm::Function &function;
  Names names;
  std::vector<std::string> counters;
  /// Each of these is an array, and its statement is a loop over the lanes.
  LaneValues laneValues;
  /// The declaration of such an array, which has to stand before that loop.
  std::string laneDeclaration;
  /// These two are for a phased function.
  std::vector<HoistedVariable> hoisted;
  llvm::LoopInfo loops;
  ExpressionPrinter expressions;
  AccessPrinter accesses;
  /// The instructions whose text mentions each value, once for each mention.
  llvm::DenseMap<const llvm::Value *, llvm::SmallVector<llvm::Instruction *, 1>> mentions;
  llvm::DenseMap<const llvm::Value *, Expression> values;
  llvm::DenseMap<const llvm::Value *, std::string> rootNames;
  /// Where an inlined value is evaluated.
  llvm::DenseMap<const llvm::Value *, llvm::Instruction *> evaluatedAt;
  Place lastPlace;
};

} // namespace tornado

#endif
