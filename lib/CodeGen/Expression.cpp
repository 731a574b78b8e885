#include "Expression.h"

#include "Math.h"
#include "State.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>

#include <charconv>

using namespace llvm;
using Form = tornado::Expression::Form;

namespace tornado {
namespace {

/// The type in which C computes with integers of this width.
std::string promotedName(const Type *type) { return nodeBits(type) > 32 ? "long" : "int"; }

bool fillsPromotedType(const Type *type) { return nodeBits(type) == 32 || nodeBits(type) == 64; }

Expression functionCall(const std::string &name, ArrayRef<Expression> arguments) {
  return {name + '(' +
          join(map_range(arguments, [](auto &argument) { return argument.text; }), ", ") + ')'};
}

Expression conditional(const Expression &test, const Expression &ifTrue,
                       const Expression &ifFalse) {
  return {test.within(Precedence::LogicalOr) + " ? " + ifTrue.within(Precedence::LogicalOr) +
              " : " + ifFalse.text,
          Precedence::Conditional};
}

std::string unsignedLiteral(const APInt &value) {
  return (value.ult(65536) ? toString(value, 10, false)
                           : "0x" + utohexstr(value.getZExtValue(), true)) +
         (value.getBitWidth() > 32 ? "ul" : "u");
}

Expression realLiteral(const APFloat &value, bool isSingle) {
  if (!value.isFinite())
    return {(isSingle ? "as_float(" : "as_double(") + unsignedLiteral(value.bitcastToAPInt()) +
            ')'};
  char digits[40];
  char *end = isSingle ? std::to_chars(digits, std::end(digits), value.convertToFloat()).ptr
                       : std::to_chars(digits, std::end(digits), value.convertToDouble()).ptr;
  std::string text(digits, end);
  if (text.find_first_of(".e") == std::string::npos)
    text += ".0";
  return {text + (isSingle ? "f" : ""),
          value.isNegative() ? Precedence::Unary : Precedence::Primary};
}

const char *symbolOf(CmpInst::Predicate predicate) {
  StringRef name = CmpInst::getPredicateName(predicate).take_back(2);
  return name == "eq"   ? "=="
         : name == "ne" ? "!="
         : name == "lt" ? "<"
         : name == "le" ? "<="
         : name == "gt" ? ">"
                        : ">=";
}

} // namespace

Expression castTo(const std::string &type, const Expression &operand) {
  return {'(' + type + ')' + operand.within(Precedence::Unary), Precedence::Unary};
}

Expression infix(const Expression &left, const char *symbol, const Expression &right,
                 Precedence precedence) {
  // Readers and compilers both want brackets inside shifts, comparisons and bit operations.
  Precedence tighter = Precedence(int(precedence) + 1), leftContext = precedence;
  if (precedence == Precedence::Bitwise || precedence == Precedence::Shift)
    leftContext = tighter = Precedence::Unary;
  else if (precedence == Precedence::Comparison)
    leftContext = tighter;
  else if (precedence == Precedence::LogicalOr)
    leftContext = tighter = Precedence::Bitwise;
  return {left.within(leftContext) + ' ' + symbol + ' ' + right.within(tighter), precedence};
}

Expression negation(const Expression &condition) {
  return {'!' + condition.within(Precedence::Unary), Precedence::Unary};
}

Expression ExpressionPrinter::constant(const Constant &value) {
  Type *type = value.getType();
  if (const auto *real = dyn_cast<ConstantFP>(&value))
    return realLiteral(real->getValueAPF(), type->isFloatTy());
  if (type->isFloatingPointTy())
    return {type->isFloatTy() ? "0.0f" : "0.0"};
  const auto *integer = dyn_cast<ConstantInt>(&value);
  std::int64_t number = integer ? integer->getSExtValue() : 0;
  if (type->isIntegerTy(1))
    return {number ? "true" : "false"};
  if (number == (nodeBits(type) > 32 ? INT64_MIN : INT32_MIN))
    return {nodeBits(type) > 32 ? "LONG_MIN" : "INT_MIN"};
  return {std::to_string(number) + (nodeBits(type) > 32 ? "l" : ""),
          number < 0 ? Precedence::Unary : Precedence::Primary};
}

Expression ExpressionPrinter::of(const Value *value) {
  program.noteType(value->getType());
  const auto *literal = dyn_cast<Constant>(value);
  return literal ? constant(*literal) : operand(value);
}

Expression ExpressionPrinter::asSigned(const Value *value) {
  Expression expression = of(value);
  if (value->getType()->isIntegerTy(1))
    return {"-(int)" + expression.within(Precedence::Unary), Precedence::Unary};
  return expression.form == Form::Plain ? expression
                                        : castTo(typeName(value->getType()), expression);
}

Expression ExpressionPrinter::asUnsigned(const Value *value) {
  Type *type = value->getType();
  if (const auto *integer = dyn_cast<ConstantInt>(value))
    return {unsignedLiteral(integer->getValue()), Precedence::Primary, Form::Unsigned};
  Expression expression = of(value);
  unsigned bits = nodeBits(type);
  if (expression.form != Form::Unsigned) {
    if (bits == 8 || bits == 16)
      expression = castTo('u' + typeName(type), expression);
    expression = castTo('u' + promotedName(type), expression);
    if (!has_single_bit(bits) || (bits > 1 && bits < 8))
      expression =
          infix(expression, "&", {unsignedLiteral(APInt::getAllOnes(bits))}, Precedence::Bitwise);
  }
  expression.form = Form::Unsigned;
  return expression;
}

Expression ExpressionPrinter::wrap(Expression result, const Type *type, bool isUnsigned) {
  unsigned bits = nodeBits(type);
  if (fillsPromotedType(type)) {
    result.form = isUnsigned ? Form::Unsigned : Form::Plain;
    return result;
  }
  if (bits == 1)
    return castTo("bool", infix(result, "&", {"1"}, Precedence::Bitwise));
  if (bits != 8 && bits != 16) {
    Expression spare{std::to_string((bits > 32 ? 64 : 32) - bits)};
    result = infix(castTo('u' + promotedName(type), result), "<<", spare, Precedence::Shift);
    result = infix(castTo(promotedName(type), result), ">>", spare, Precedence::Shift);
  }
  return castTo(typeName(type), result);
}

Expression ExpressionPrinter::logic(const BinaryOperator &operation) {
  const Value *left = operation.getOperand(0), *right = operation.getOperand(1);
  const char *symbol = operation.getOpcode() == Instruction::And  ? "&"
                       : operation.getOpcode() == Instruction::Or ? "|"
                                                                  : "^";
  if (operation.getType()->isIntegerTy(1)) {
    if (*symbol == '^')
      return isa<ConstantInt>(right) && cast<ConstantInt>(right)->isOne()
                 ? negation(of(left))
                 : infix(of(left), "!=", of(right), Precedence::Comparison);
    return *symbol == '&' ? infix(of(left), "&&", of(right), Precedence::LogicalAnd)
                          : infix(of(left), "||", of(right), Precedence::LogicalOr);
  }
  if (of(left).form == Form::Unsigned)
    return wrap(infix(asUnsigned(left), symbol, asUnsigned(right), Precedence::Bitwise),
                left->getType(), true);
  return infix(asSigned(left), symbol, asSigned(right), Precedence::Bitwise);
}

Expression ExpressionPrinter::arithmetic(const BinaryOperator &operation) {
  if (operation.isBitwiseLogicOp())
    return logic(operation);
  const Value *left = operation.getOperand(0), *right = operation.getOperand(1);
  Type *type = operation.getType();
  StringRef name = operation.getOpcodeName();
  auto [symbol, precedence] = StringSwitch<std::pair<const char *, Precedence>>(name.take_back(3))
                                  .Case("add", {"+", Precedence::Sum})
                                  .Case("sub", {"-", Precedence::Sum})
                                  .Case("mul", {"*", Precedence::Product})
                                  .Case("div", {"/", Precedence::Product})
                                  .Case("rem", {"%", Precedence::Product})
                                  .Case("shl", {"<<", Precedence::Shift})
                                  .Default({">>", Precedence::Shift});
  if (type->isFloatingPointTy())
    return name == "frem" ? functionCall("fmod", {of(left), of(right)})
                          : infix(of(left), symbol, of(right), precedence);
  // A constant's suffix would widen a narrow counter.
  if (const auto *step = dyn_cast<ConstantInt>(right); tagOf(&operation, Tag::Counter))
    return {of(left).text + " + " + (step ? std::to_string(step->getSExtValue()) : of(right).text),
            Precedence::Sum, Form::Counter};

  if (const auto *amount = dyn_cast<ConstantInt>(right);
      name == "add" && amount && amount->isNegative() && !amount->isMinValue(true)) {
    symbol = "-";
    right = ConstantInt::get(type, -amount->getValue());
  }
  bool isSigned = isa<OverflowingBinaryOperator>(operation)
                      ? operation.hasNoSignedWrap() && name != "shl"
                      : name[0] == 's' || name[0] == 'a';
  Expression second =
      isSigned || precedence == Precedence::Shift ? asSigned(right) : asUnsigned(right);
  return wrap(infix(isSigned ? asSigned(left) : asUnsigned(left), symbol, second, precedence), type,
              !isSigned);
}

Expression ExpressionPrinter::comparison(const CmpInst &comparison) {
  const Value *left = comparison.getOperand(0), *right = comparison.getOperand(1);
  CmpInst::Predicate predicate = comparison.getPredicate();
  auto compare = [&](const Expression &a, const Expression &b) {
    return infix(a, symbolOf(predicate), b, Precedence::Comparison);
  };
  if (comparison.isIntPredicate()) {
    if (of(left).form == Form::Counter && of(right).form == Form::Counter)
      return compare(of(left), of(right));
    return comparison.isUnsigned() ? compare(asUnsigned(left), asUnsigned(right))
                                   : compare(asSigned(left), asSigned(right));
  }
  if (predicate == CmpInst::FCMP_TRUE || predicate == CmpInst::FCMP_FALSE)
    return {predicate == CmpInst::FCMP_TRUE ? "true" : "false"};
  if (predicate == CmpInst::FCMP_UNE)
    return compare(of(left), of(right));
  bool isInverted = CmpInst::isUnordered(predicate);
  if (isInverted)
    predicate = comparison.getInversePredicate();
  Expression ordered = predicate == CmpInst::FCMP_ORD
                           ? castTo("bool", functionCall("isordered", {of(left), of(right)}))
                       : predicate == CmpInst::FCMP_ONE
                           ? castTo("bool", functionCall("islessgreater", {of(left), of(right)}))
                           : compare(of(left), of(right));
  return isInverted ? negation(ordered) : ordered;
}

Expression ExpressionPrinter::conversion(const CastInst &conversion) {
  const Value *source = conversion.getOperand(0);
  Type *type = conversion.getType();
  std::string name = typeName(type);
  switch (conversion.getOpcode()) {
  case Instruction::BitCast:
    return functionCall("as_" + name, {castTo(typeName(source->getType()), of(source))});
  case Instruction::ZExt:
  case Instruction::UIToFP:
    return castTo(name, source->getType()->isIntegerTy(1) ? of(source)
                        : conversion.hasNonNeg()          ? asSigned(source)
                                                          : asUnsigned(source));
  case Instruction::SExt:
  case Instruction::SIToFP:
    return castTo(name, asSigned(source));
  case Instruction::FPToUI:
    return wrap(castTo('u' + promotedName(type), of(source)), type, true);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return castTo(name, of(source));
  case Instruction::IntToPtr:
    return castTo(name, asUnsigned(source));
  default:
    return wrap(nodeBits(type) == 8 || nodeBits(type) == 16
                    ? source->getType()->isFloatingPointTy() ? castTo("int", of(source))
                                                             : of(source)
                    : castTo(promotedName(type), of(source)),
                type, false);
  }
}

Expression ExpressionPrinter::trips(const CallInst &call) {
  const Value *start = call.getArgOperand(0), *bound = call.getArgOperand(1);
  const auto *step = dyn_cast<ConstantInt>(call.getArgOperand(2));
  using bundle::Predicate;
  Predicate predicate = bundle::LoopTest::unpack(constantArgument(&call, 3)).predicate;
  if (step ? step->isNegative() : predicate == Predicate::Sgt || predicate == Predicate::Sge)
    std::swap(start, bound);
  bool isInclusive =
      is_contained({Predicate::Sle, Predicate::Sge, Predicate::Ule, Predicate::Uge}, predicate);
  Expression count = infix(asUnsigned(bound), "-", asUnsigned(start), Precedence::Sum);
  if (!fillsPromotedType(start->getType()))
    count = infix(count, "&",
                  {unsignedLiteral(APInt::getAllOnes(start->getType()->getIntegerBitWidth()))},
                  Precedence::Bitwise);
  bool isUnit = step && step->getValue().abs().isOne();
  bool roundsUp = !isUnit && !isInclusive && predicate != Predicate::Ne;
  if (roundsUp)
    count = infix(count, "-", {"1"}, Precedence::Sum);
  // A step of 0 must not trap, as a driver may divide before it tests the bounds.
  auto length = [&] { return "abs(" + asSigned(call.getArgOperand(2)).text + ')'; };
  if (!isUnit)
    count = infix(
        count, "/",
        {step ? unsignedLiteral(step->getValue().abs()) : '(' + length() + " + !" + length() + ')'},
        Precedence::Product);
  count = castTo("counter_t", count);
  if (roundsUp || isInclusive)
    count = infix(count, "+", {"1"}, Precedence::Sum);
  if (predicate != Predicate::Ne) {
    auto side = [&](const Value *value) {
      return predicate >= Predicate::Ult ? asUnsigned(value) : asSigned(value);
    };
    count = conditional(
        infix(side(start), isInclusive ? "<=" : "<", side(bound), Precedence::Comparison), count,
        {"0"});
  }
  return count;
}

Expression ExpressionPrinter::pseudoCall(const CallInst &call) {
  switch (*pseudoKind(&call)) {
  case Pseudo::Uniform:
    return {program.parameter(constantArgument(&call), call.getType())};
  case Pseudo::Trips: {
    // The device's compiler unrolls a loop only if it sees the count.
    std::optional<Index> node = all_of(call.args(), IsaPred<Constant>)
                                    ? std::nullopt
                                    : program.code.uniformNode(const_cast<CallInst *>(&call));
    Expression count =
        node ? castTo("counter_t", {program.parameter(*node, call.getType())}) : trips(call);
    count.form = Form::Counter;
    return count;
  }
  case Pseudo::Builtin: {
    constexpr const char *functions[] = {"get_global_id",   "get_local_id",   "get_group_id",
                                         "get_global_size", "get_local_size", "get_num_groups"};
    Expression value =
        castTo("counter_t", {functions[constantArgument(&call)] +
                             ('(' + std::to_string(constantArgument(&call, 1)) + ')')});
    value.form = Form::Counter;
    return value;
  }
  case Pseudo::GetState:
    return {valueToResume(program, constantArgument(&call))};
  case Pseudo::Member:
    return {"member", Precedence::Primary, Form::Counter};
  case Pseudo::Members:
    return {"CREW", Precedence::Primary, Form::Counter};
  case Pseudo::Lane:
    return {"lane * CREW", Precedence::Product, Form::Counter};
  case Pseudo::LastLane:
    return {"(LANES - 1) * CREW", Precedence::Product, Form::Counter};
  case Pseudo::AllLanes:
    return {"LANES * CREW", Precedence::Product, Form::Counter};
  case Pseudo::Mapped: {
    constexpr const char *functions[] = {"crew_bits",  "bits_within", "member_within",
                                         "first_step", "step_width",  "end_of_steps",
                                         "goes_past",  "is_spread"};
    std::string text = functions[constantArgument(&call)] +
                       ("(LOOP_" + std::to_string(constantArgument(&call, 1)));
    for (const Value *argument : drop_begin(call.args(), 2))
      text += ", " + (isa<ConstantInt>(argument)
                          ? std::to_string(cast<ConstantInt>(argument)->getSExtValue())
                          : of(argument).text);
    return {text + ')', Precedence::Primary,
            call.getType()->isIntegerTy(1) ? Form::Plain : Form::Counter};
  }
  case Pseudo::Defers:
    return {"DEFERS"};
  case Pseudo::IsRecomputed:
    return {"RECOMPUTED_" + std::to_string(constantArgument(&call))};
  case Pseudo::Quick:
  case Pseudo::IsModerate: {
    SmallVector<Expression> operands;
    for (const Value *operand : drop_begin(call.args()))
      operands.push_back(of(operand));
    return functionCall(quickFunction(program, call), operands);
  }
  case Pseudo::Linked:
    return asSigned(call.getArgOperand(1));
  case Pseudo::Leads:
    return {"leads"};
  case Pseudo::Input:
    return {"*slot" + std::to_string(constantArgument(&call)), Precedence::Unary};
  case Pseudo::Passed:
    return castTo(typeName(call.getType()),
                  {fill("PASSED(${type}, ${slot}, ${step})",
                        {{"type", memoryTypeName(call.getType())},
                         {"slot", std::to_string(constantArgument(&call))},
                         {"step", of(call.getArgOperand(1)).text}})});
  case Pseudo::Share:
    return {program.share(bundle::Operator(constantArgument(&call)), call.getType()) + '(' +
            asSigned(call.getArgOperand(1)).text + ", room)"};
  default:
    return {"stamp"};
  }
}

Expression ExpressionPrinter::classTest(const CallInst &call) {
  auto classes = FPClassTest(constantArgument(&call, 1));
  std::vector<std::string> tests;
  if (classes & fcNan)
    tests.emplace_back("isnan(${x})");
  for (auto [both, test] : {std::pair{fcInf, "isinf(${x})"},
                            {fcNormal, "isnormal(${x})"},
                            {fcZero, "${x} == 0"},
                            {fcSubnormal, "(isfinite(${x}) && !isnormal(${x}) && ${x} != 0)"}})
    if (classes & both)
      tests.push_back((classes & both) == both
                          ? std::string(test)
                          : '(' + std::string(test) +
                                (classes & both & fcNegative ? " && " : " && !") +
                                "signbit(${x}))");
  return castTo("bool", {fill(tests.empty() ? "false" : join(tests, " || "),
                              {{"x", of(call.getArgOperand(0)).within(Precedence::Unary)}}),
                         Precedence::LogicalOr});
}

/// Whether the value is handed on as it is. Arithmetic on a NaN may give either sign anyway.
static bool keepsSignOfNan(const Instruction &negated) {
  return !negated.hasNoNaNs() && any_of(negated.users(), [](const User *user) {
    const auto *call = dyn_cast<CallInst>(user);
    return call ? mathFunctionOf(*call).empty() || mathFunctionOf(*call) == "copysign"
                : !isa<BinaryOperator, CmpInst>(user);
  });
}

Expression ExpressionPrinter::call(const CallInst &call) {
  if (pseudoKind(&call))
    return pseudoCall(call);
  if (std::string name = mathFunctionOf(call); !name.empty()) {
    SmallVector<Expression> arguments;
    for (const Value *argument : call.args())
      arguments.push_back(asSigned(argument));
    return functionCall(exactFunction(program, name, call.getType()), arguments);
  }

  Type *type = call.getType();
  const Value *first = call.getArgOperand(0);
  unsigned bits = nodeBits(type), promotedBits = bits > 32 ? 64 : 32;
  if (const auto *extremum = dyn_cast<MinMaxIntrinsic>(&call)) {
    auto side = [&](const Value *value) {
      return !extremum->isSigned()     ? asUnsigned(value)
             : fillsPromotedType(type) ? asSigned(value)
                                       : castTo(promotedName(type), asSigned(value));
    };
    return wrap(functionCall(ICmpInst::isLT(extremum->getPredicate()) ? "min" : "max",
                             {side(first), side(extremum->getRHS())}),
                type, !extremum->isSigned());
  }
  switch (call.getIntrinsicID()) {
  case Intrinsic::abs:
    return wrap(functionCall("abs", {castTo(promotedName(type), asSigned(first))}), type, true);
  case Intrinsic::ctpop:
    return wrap(functionCall("popcount", {asUnsigned(first)}), type, true);
  case Intrinsic::ctlz:
    return wrap(infix(functionCall("clz", {asUnsigned(first)}), "-",
                      {std::to_string(promotedBits - bits)}, Precedence::Sum),
                type, true);
  case Intrinsic::cttz:
    return wrap({fill("popcount(~${x} & (${x} - 1) & ${mask})",
                      {{"x", asUnsigned(first).within(Precedence::Unary)},
                       {"mask", unsignedLiteral(APInt::getAllOnes(bits))}})},
                type, true);
  default:
    return classTest(call);
  }
}

Expression ExpressionPrinter::compute(const Instruction &instruction) {
  program.noteType(instruction.getType());
  if (const auto *operation = dyn_cast<BinaryOperator>(&instruction))
    return arithmetic(*operation);
  if (const auto *test = dyn_cast<CmpInst>(&instruction))
    return comparison(*test);
  if (const auto *converted = dyn_cast<CastInst>(&instruction))
    return conversion(*converted);
  if (const auto *called = dyn_cast<CallInst>(&instruction))
    return call(*called);
  const Value *first = instruction.getOperand(0);
  if (isa<UnaryOperator>(instruction))
    return keepsSignOfNan(instruction)
               ? functionCall(exactNegation(program, first->getType()), {of(first)})
               : Expression{'-' + of(first).within(Precedence::Primary), Precedence::Unary};
  if (isa<FreezeInst, ExtractValueInst>(instruction))
    return of(first);
  const auto &selection = cast<SelectInst>(instruction);
  const Value *ifTrue = selection.getTrueValue(), *ifFalse = selection.getFalseValue();
  if (!selection.getType()->isIntegerTy(1))
    return conditional(of(first), asSigned(ifTrue), asSigned(ifFalse));
  if (ifFalse == ConstantInt::getFalse(selection.getContext()))
    return infix(of(first), "&&", of(ifTrue), Precedence::LogicalAnd);
  if (ifTrue == ConstantInt::getTrue(selection.getContext()))
    return infix(of(first), "||", of(ifFalse), Precedence::LogicalOr);
  return conditional(of(first), of(ifTrue), of(ifFalse));
}

} // namespace tornado
