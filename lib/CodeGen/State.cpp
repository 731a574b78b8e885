#include "State.h"

#include "ControlFlow.h"
#include "tornado/Analysis/Accumulation.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;
using StateKind = tornado::StateField::Kind;
using Role = tornado::StateField::Role;

namespace tornado {
namespace {

/// Other fields can start from the variable's own value in every work-item.
bool startsFromIdentity(const StateField &field) {
  return field.kind == StateKind::Reduction && !isIdempotent(field.op);
}

Type *pieceType(const LoopCode &code, unsigned reduction) {
  return IntegerType::get(code.function.getContext(),
                          code.nodes[code.namedInitials[reduction][0]].bits);
}

bool asksForSecondPass(const StateField &field) {
  return field.role == Role::LastNaN || field.isRescaled;
}

/// The parameter by which a second pass changes a sum, a key or a key's stamp, or nothing.
std::string verdictOf(Program &program, unsigned field) {
  const std::vector<StateField> &state = program.code.state;
  Index number = 0;
  for (auto [index, asker] : enumerate(state)) {
    if (!asksForSecondPass(asker))
      continue;
    if (asker.isRescaled ? field == index
                         : field == asker.subject || field == state[asker.subject].stamp) {
      program.require("second pass");
      return program.parameter(bundle::Parameter::Kind::Verdict, number);
    }
    ++number;
  }
  return "";
}

/// What `finish` does to keep sums and products in range.
struct RangeChecks {
  std::string repairs;
  /// If one holds, only the host can tell the result.
  std::vector<std::string> doubts;
};

RangeChecks checkRanges(Program &program) {
  RangeChecks checks;
  const std::vector<StateField> &state = program.code.state;
  for (unsigned index = 0; index < state.size(); ++index) {
    const StateField &field = state[index];
    auto expand = [&](const char *pattern) {
      return fill(pattern,
                  {{"own", "first." + program.stateNames[index]},
                   {"previous", "first." + program.stateNames[index - 1]},
                   {"subject", "first." + program.stateNames[field.subject]},
                   {"initial", program.parameter(state[field.subject].initial, field.type)},
                   {"bits", std::to_string(sumScaleBits(field.type))},
                   {"type", typeName(field.type)}});
    };
    if (field.isRescaled)
      checks.repairs += fill("  if (${verdict})\n    first.${name} = ldexp(ldexp(${initial}, "
                             "-${bits}) + s.${name}, ${bits});\n",
                             {{"verdict", verdictOf(program, index)},
                              {"name", program.stateNames[index]},
                              {"initial", program.parameter(field.initial, field.type)},
                              {"bits", std::to_string(sumScaleBits(field.type))}});
    if (field.role == Role::ScaledSum)
      checks.repairs +=
          expand("  if (!isfinite(${subject}))\n"
                 "    ${subject} = ldexp(ldexp(${initial}, -${bits}) + ${own}, ${bits});\n");
    if (field.role != Role::Decay)
      continue;
    // The first value counts as a factor. If all lie on one side of 1, the order changes nothing.
    checks.repairs +=
        expand("  ${previous} *= fmax(fabs(${initial}), (${type})1);\n"
               "  ${own} *= ${initial} == 0 ? 0.5f : fmin(fabs(${initial}), (${type})1);\n");
    checks.doubts.push_back(
        expand("(${previous} > 1 && ${own} < 1 && !(isfinite(${previous}) && isnormal(${own})))"));
  }
  return checks;
}

/// The statement that takes the later, or the better, of two sets of values.
std::string combineFollowers(Program &program, unsigned stamp) {
  std::string copies, isBetter, closing;
  bool isStrict = false;
  for (auto [index, field] : enumerate(program.code.state)) {
    if (index != stamp && !(field.kind >= StateKind::Follower && field.stamp == stamp))
      continue;
    copies += fill("    a->${name} = b.${name};\n", {{"name", program.stateNames[index]}});
    if (field.kind != StateKind::Key)
      continue;
    bool isMinimum = field.op == bundle::Operator::SMin || field.op == bundle::Operator::UMin;
    // In a second pass, a key that is still NaN precedes all other candidates.
    if (!verdictOf(program, index).empty())
      isBetter += "isnan(a->" + program.stateNames[index] + ") || ";
    isBetter +=
        fill("${cast}b.${key} ${order} ${cast}a->${key} ||\n      (b.${key} == a->${key} && (",
             {{"cast", field.op >= bundle::Operator::UMin ? "(u" + typeName(field.type) + ')' : ""},
              {"key", program.stateNames[index]},
              {"order", isMinimum ? "<" : ">"}});
    closing += "))";
    isStrict = field.isStrict;
  }
  const char *test =
      isBetter.empty()
          ? "b.${stamp} > a->${stamp}"
          : "b.${stamp} && (!a->${stamp} || ${better}b.${stamp} ${order} a->${stamp}${closing})";
  return "  if (" +
         fill(test, {{"stamp", program.stateNames[stamp]},
                     {"better", isBetter},
                     {"order", isStrict ? "<" : ">"},
                     {"closing", closing}}) +
         ") {\n" + copies + "  }\n";
}

std::string combineField(Program &program, unsigned index) {
  const StateField &field = program.code.state[index];
  std::string a = "a->" + program.stateNames[index], b = "b." + program.stateNames[index];
  switch (field.kind) {
  case StateKind::Reduction:
    return "  " + a + " = " + combination(field.op, field.type, a, b) + ";\n";
  case StateKind::All:
    return fill("  ${a} = ${a} == 0 || ${b} == 0 ? 0 : ${b} == 1 ? 1 : ${a};\n",
                {{"a", a}, {"b", b}});
  case StateKind::Any:
    return fill("  ${a} = ${b} == 1 ? 1 : ${a};\n", {{"a", a}, {"b", b}});
  case StateKind::Stamp:
    return combineFollowers(program, index);
  default:
    return "";
  }
}

/// What a group needs to share out a wide state whose fields are all alike, or nothing.
std::string describeAlikeFields(const LoopCode &code) {
  constexpr std::size_t fewestFields = 6;
  if (code.state.size() < fewestFields || !code.namedInitials.empty())
    return "";
  const StateField &first = code.state.front();
  auto isAlike = [&](const StateField &field) {
    return field.kind == StateKind::Reduction && field.op == first.op && field.type == first.type;
  };
  // Narrower fields would leave padding in the state.
  if (!all_of(code.state, isAlike) || !is_contained({32U, 64U}, nodeBits(first.type)))
    return "";
  return fill(R"(#define ALIKE ${count}
typedef ${memoryType} field_t;
INLINE ${type} combine_fields(${type} a, ${type} b) { return ${combined}; }

)",
              {{"count", std::to_string(code.state.size())},
               {"memoryType", memoryTypeName(first.type)},
               {"type", typeName(first.type)},
               {"combined", combination(first.op, first.type, "a", "b")}});
}

} // namespace

bool hasState(const LoopCode &code) { return !code.state.empty() || !code.namedInitials.empty(); }

std::string printState(Program &program, ArrayRef<Function *> combiners) {
  LoopCode &code = program.code;
  std::string fields, starts, combinations, functions;
  auto addBytes = [&](std::uint64_t size, std::uint64_t count) {
    code.kernel.stateBytes = alignTo(code.kernel.stateBytes, size) + size * count;
  };
  for (auto [index, field] : enumerate(code.state)) {
    const std::string &name = program.stateNames[index];
    program.noteType(field.type);
    fields +=
        "  " + (field.type->isIntegerTy(1) ? "char" : typeName(field.type)) + ' ' + name + ";\n";
    std::string start = field.kind == StateKind::Stamp ? "0"
                        : startsFromIdentity(field)    ? identityOf(field.op, field.type)
                                                    : program.parameter(field.initial, field.type);
    // Any candidate replaces a NaN, so that a second pass forgets the first value too.
    if (std::string verdict = verdictOf(program, index);
        !verdict.empty() && field.kind == StateKind::Key)
      start = fill("IF_AGAIN(${verdict}, NAN, ${start})", {{"verdict", verdict}, {"start", start}});
    starts += ("  s." + Twine(name) + " = " + start + ";\n").str();
    combinations += combineField(program, index);
    addBytes(containerBits(nodeBits(field.type)) / 8, 1);
  }

  for (auto [index, combiner] : enumerate(combiners)) {
    std::uint64_t words =
        divideCeil(code.outlined.objects[code.outlined.reductions[index].object].size, 8);
    auto expand = [&, number = index](const char *pattern) {
      return fill(pattern, {{"name", program.reductionNames[number]},
                            {"words", std::to_string(words)},
                            {"number", std::to_string(number)}});
    };
    fields += expand("  i64 ${name}[${words}];\n  char ${name}started[1];\n");
    starts += expand("  s.${name}started[0] = 0;\n  for (int at = 0; at < ${words}; ++at)\n    "
                     "s.${name}[at] = 0;\n");
    combinations += expand(R"(  if (a->${name}started[0] && b.${name}started[0])
    combine${number}(a->${name}, b.${name});
  else if (b.${name}started[0])
    for (int at = 0; at < ${words}; ++at)
      a->${name}[at] = b.${name}[at];
  a->${name}started[0] |= b.${name}started[0];
)");
    StatementPrinter statements(program, *combiner, program.names, {}, {"into", "from"});
    functions += expand("INLINE void combine${number}(i64 *into, i64 *from) {\n") +
                 printBody(*combiner, statements) + "}\n\n";
    addBytes(8, words);
    addBytes(1, 1);
  }
  addBytes(8, 0);

  program.require("group");
  program.require("fence");
  return "typedef struct {\n" + fields +
         "} __attribute__((aligned(4))) state_t;\n\nINLINE state_t start(PARAMETERS) {\n  state_t "
         "s;\n" +
         starts + "  return s;\n}\n\n" + functions +
         "INLINE void combine(state_t *a, state_t b) {\n" + combinations + "}\n\n" +
         describeAlikeFields(code) + helperText("reduce");
}

std::string valueToResume(Program &program, unsigned index) {
  const StateField &field = program.code.state[index];
  std::string value = "s->" + program.stateNames[index];
  return field.isRescaled ? "IF_AGAIN(" + verdictOf(program, index) + ", " +
                                identityOf(field.op, field.type) + ", " + value + ')'
                          : value;
}

std::string valueToKeep(Program &program, unsigned index, const std::string &value) {
  const StateField &field = program.code.state[index];
  std::string verdict = verdictOf(program, index);
  if (verdict.empty())
    return value;
  return fill(field.isRescaled ? "ADD_IF_AGAIN(${verdict}, s->${name}, ${bits}, ${value})"
              : field.kind == StateKind::Key ? "IF_AGAIN(stamp < ${verdict}, NAN, ${value})"
                                             : "IF_AGAIN(stamp < ${verdict}, 0, ${value})",
              {{"verdict", verdict},
               {"name", program.stateNames[index]},
               {"bits", std::to_string(sumScaleBits(field.type))},
               {"value", value}});
}

std::string printFinish(Program &program) {
  LoopCode &code = program.code;
  std::string initials, results;
  for (auto [index, field] : enumerate(code.state))
    if (startsFromIdentity(field))
      initials += "  first." + program.stateNames[index] + " = " +
                  program.parameter(field.initial, field.type) + ";\n";
  unsigned offset = bundle::resultsOffset;
  auto addResult = [&](const Type *type, const std::string &value) {
    results += fill("  *(global ${type} *)(results + ${at}) = ${value};\n",
                    {{"type", memoryTypeName(type)},
                     {"at", std::to_string(std::exchange(offset, offset + 8))},
                     {"value", value}});
  };
  for (unsigned field : code.resultFields)
    addResult(code.state[field].type, "first." + program.stateNames[field]);
  for (auto [index, pieces] : enumerate(code.namedInitials)) {
    Type *type = pieceType(code, index);
    initials += "  first." + program.reductionNames[index] + "started[0] = 1;\n";
    for (auto [number, piece] : enumerate(pieces)) {
      std::string place = "((" + memoryTypeName(type) + " *)first." +
                          program.reductionNames[index] + ")[" + std::to_string(number) + ']';
      initials += "  " + place + " = " + program.parameter(piece, type) + ";\n";
      addResult(type, place);
    }
  }
  Index verdicts = 0;
  auto addVerdict = [&](const std::string &value) {
    program.parameter(bundle::Parameter::Kind::Verdict, verdicts++);
    addResult(Type::getInt64Ty(code.function.getContext()), value);
  };
  for (auto [index, field] : enumerate(code.state))
    if (asksForSecondPass(field))
      addVerdict(fill(field.isRescaled ? "!isfinite(first.${name})" : "first.${name}",
                      {{"name", program.stateNames[index]}}));
  RangeChecks checks = checkRanges(program);
  if (!checks.doubts.empty())
    addVerdict(join(checks.doubts, " ||\n      ") + " ? " +
               std::to_string(std::int64_t(bundle::hostDecides)) + " : 0");
  program.expose(bundle::Parameter::Kind::Partials, "PARTIALS");
  program.expose(bundle::Parameter::Kind::Arrivals, "ARRIVALS");
  return "INLINE void write_results(PARAMETERS, global char *results, state_t s) {\n"
         "  state_t first = start(PASS);\n" +
         initials + "  combine(&first, s);\n" + checks.repairs + results + "}\n\n" +
         helperText("state");
}

} // namespace tornado
