// OpenCL C expressions for IR values. LLVM's integers have no sign, so variables hold them
// sign-extended in signed types, and each operation casts to the sign that it needs.
#ifndef TORNADO_LIB_CODEGEN_EXPRESSION_H
#define TORNADO_LIB_CODEGEN_EXPRESSION_H

#include "Program.h"

namespace tornado {

enum class Precedence {
  Conditional,
  LogicalOr,
  LogicalAnd,
  Bitwise,
  Comparison,
  Shift,
  Sum,
  Product,
  Unary,
  Primary
};

struct Expression {
  /// Its C type, where that is not the one that `typeName` gives.
  enum class Form { Plain, Unsigned, Counter };

  std::string text;
  Precedence precedence = Precedence::Primary;
  Form form = Form::Plain;

  /// In brackets, if it binds more loosely than `context`.
  std::string within(Precedence context) const {
    return precedence < context ? '(' + text + ')' : text;
  }
};

Expression castTo(const std::string &type, const Expression &operand);
Expression infix(const Expression &left, const char *symbol, const Expression &right,
                 Precedence precedence);
Expression negation(const Expression &condition);

class ExpressionPrinter {
public:
  /// `operand` gives the variable or the inlined expression for an instruction or an argument.
  ExpressionPrinter(Program &program, std::function<Expression(const llvm::Value *)> operand)
      : program(program), operand(std::move(operand)) {}

  /// In any form.
  Expression of(const llvm::Value *value);
  Expression asSigned(const llvm::Value *value);
  Expression asUnsigned(const llvm::Value *value);
  /// For an instruction that neither accesses memory nor branches.
  Expression compute(const llvm::Instruction &instruction);

private:
  Expression constant(const llvm::Constant &value);
  /// Brings the result of promoted or unsigned arithmetic back to the IR's width.
  Expression wrap(Expression result, const llvm::Type *type, bool isUnsigned);
  Expression arithmetic(const llvm::BinaryOperator &operation);
  Expression logic(const llvm::BinaryOperator &operation);
  Expression comparison(const llvm::CmpInst &comparison);
  Expression conversion(const llvm::CastInst &conversion);
  Expression call(const llvm::CallInst &call);
  Expression pseudoCall(const llvm::CallInst &call);
  Expression trips(const llvm::CallInst &call);
  Expression classTest(const llvm::CallInst &call);

  Program &program;
  std::function<Expression(const llvm::Value *)> operand;
};

} // namespace tornado

#endif
