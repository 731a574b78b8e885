#include "Statements.h"

#include "Math.h"
#include "State.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Path.h>

using namespace llvm;
using Form = tornado::Expression::Form;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

/// A longer expression gets a variable.
constexpr std::size_t longestInlined = 90;

/// Whether the value has a name from the start, or is as cheap to repeat as one.
bool isNameLike(const Value *value) {
  std::optional<Pseudo> kind = pseudoKind(value);
  if (kind == Pseudo::Uniform || kind == Pseudo::Counter || kind == Pseudo::Stamp ||
      kind == Pseudo::Builtin || (kind >= Pseudo::Member && kind <= Pseudo::AllLanes))
    return true;
  if (!isa<TruncInst, SExtInst, PtrToIntInst>(value))
    return false;
  const Value *source = cast<User>(value)->getOperand(0);
  return isNameLike(source) || (isa<PHINode>(source) && tagOf(source, Tag::Counter));
}

bool isDoubleDivision(const Instruction &instruction) {
  return instruction.getOpcode() == Instruction::FDiv && instruction.getType()->isDoubleTy() &&
         !isa<Constant>(instruction.getOperand(1));
}

const char *nameOf(bundle::Fault fault) {
  constexpr const char *names[] = {"",           "FAILING_PATH",      "OUT_OF_BOUNDS",
                                   "CONTENTION", "READ_BEFORE_WRITE", "ORDER",
                                   "EXHAUSTED",  "UNKNOWN_TARGET",    "HOST_CODE"};
  static_assert(std::size(names) == int(bundle::Fault::Last) + 1);
  return names[int(fault)];
}

bool mentionsWord(StringRef text, StringRef word) {
  auto isLetter = [](char byte) { return isAlnum(byte) || byte == '_'; };
  for (std::size_t at = 0; (at = text.find(word, at)) != StringRef::npos; at += word.size())
    if ((at == 0 || !isLetter(text[at - 1])) &&
        (at + word.size() == text.size() || !isLetter(text[at + word.size()])))
      return true;
  return false;
}

Lines forEachLane(const Lines &statements, bool isPlainArithmetic) {
  if (statements.size() <= 1 &&
      none_of(statements, [](StringRef text) { return text.contains('\n'); }))
    return statements.empty()
               ? Lines()
               : Lines{(isPlainArithmetic ? "ALL_LANES " : "EACH_LANE ") + statements[0]};
  Lines lines{"EACH_LANE {"};
  for (StringRef statement : statements)
    for (StringRef line : split(statement, '\n'))
      lines.push_back((line.starts_with("#") ? "" : "  ") + line.str());
  lines.emplace_back("}");
  return lines;
}

} // namespace

StatementPrinter::StatementPrinter(Program &program, Function &function, Names names,
                                   std::vector<std::string> counters,
                                   ArrayRef<std::string> arguments, LaneValues laneValues)
    : program(program), function(function), names(std::move(names)), counters(std::move(counters)),
      laneValues(std::move(laneValues)),
      expressions(program,
                  [this](const Value *value) {
                    if (isPseudo(value, Pseudo::Counter))
                      return Expression{this->counters[constantArgument(value)],
                                        Precedence::Primary, Form::Counter};
                    return isNameLike(value) ? expressions.compute(*cast<Instruction>(value))
                                             : values.at(value);
                  }),
      accesses(program, expressions, [this](const Value *root) { return rootNames.at(root); }) {
  for (auto [argument, name] : zip(function.args(), arguments))
    rootNames[&argument] = name;
  if (program.isPhased)
    loops.analyze(DominatorTree(function));
  countUses();
}

void StatementPrinter::countUses() {
  SmallVector<Instruction *> pending;
  auto mention = [&](Value *value, Instruction *user, unsigned times) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (instruction && !mentions.contains(value) && !instruction->mayHaveSideEffects())
      pending.push_back(instruction);
    if (instruction)
      mentions[value].append(times, user);
  };
  for (Instruction &instruction : instructions(function))
    if ((instruction.mayHaveSideEffects() && !instruction.isLifetimeStartOrEnd()) ||
        instruction.isTerminator())
      pending.push_back(&instruction);

  while (!pending.empty()) {
    Instruction *user = pending.pop_back_val();
    std::optional<MemoryAccess> access = MemoryAccess::of(user);
    auto *call = dyn_cast<CallInst>(user);
    if (isa<AllocaInst>(user) || isPseudo(user, Pseudo::Builtin) ||
        (isPseudo(user, Pseudo::Trips) && program.code.uniformNode(user)))
      continue;
    bool repeats = access ? !accesses.isSimple(*access)
                          : isPseudo(user, Pseudo::Trips) ||
                                (call && is_contained({Intrinsic::cttz, Intrinsic::is_fpclass},
                                                      call->getIntrinsicID()));
    for (Use &operand : user->operands())
      if (auto *phi = dyn_cast<PHINode>(user))
        mention(operand, phi->getIncomingBlock(operand)->getTerminator(), 1);
      else if (!access || &operand != access->pointer)
        mention(operand, user, 1 + repeats);
    if (!access)
      continue;
    Address address = access->address();
    mention(address.root, user, 2);
    for (const Address::Term &term : address.terms)
      mention(withoutExtension(term.index), user, 1 + repeats);
  }
}

CallInst *StatementPrinter::partnerOf(Instruction &instruction) const {
  CallInst *partner = cofunctionOf(instruction);
  return partner && mentions.contains(partner) && !laneValues.contains(partner) ? partner : nullptr;
}

void StatementPrinter::addSineAndCosine(CallInst &first, CallInst &second, Lines &lines) {
  program.require("sine and cosine");
  std::string type = typeName(first.getType());
  for (CallInst *call : {&first, &second}) {
    values[call] = {nameFor(*call)};
    if (std::string declared = introduce(*call, type, values[call].text); !program.isPhased)
      lines.push_back(declared + ';');
  }
  bool startsWithSine = mathFunctionOf(first) == "sin";
  lines.push_back(fill("SINE_AND_COSINE(${sine}, ${cosine}, ${angle});",
                       {{"sine", values[startsWithSine ? &first : &second].text},
                        {"cosine", values[startsWithSine ? &second : &first].text},
                        {"angle", expressions.of(first.getArgOperand(0)).text}}));
}

bool StatementPrinter::canInline(Instruction &instruction) {
  const auto &users = mentions[&instruction];
  return users.size() == 1 && users[0]->getParent() == instruction.getParent() &&
         !instruction.mayHaveSideEffects() && !isPseudo(&instruction, Pseudo::GetState) &&
         !isPseudo(&instruction, Pseudo::Input) && !partnerOf(instruction) &&
         // All lanes' loads are under way before any is used, and what they share is computed once.
         !isVectorCall(instruction) &&
         !(laneValues.contains(users[0]) &&
           (isa<LoadInst>(instruction) || !laneValues.contains(&instruction)));
}

std::string StatementPrinter::nameFor(const Value &value) {
  // Clang names its temporaries after operations, and SROA names phis after variables.
  if (isPseudo(&value, Pseudo::GetState))
    return names.take(program.code.state[constantArgument(&value)].name);
  return names.take(value.getName().split('.').first.rtrim("0123456789"));
}

std::string StatementPrinter::allowJumps() {
  program.require("jumps");
  return "ALLOW_JUMPS;";
}

Lines StatementPrinter::declarations() {
  Lines lines;
  for (Instruction &instruction : instructions(function)) {
    if (!mentions.contains(&instruction))
      continue;
    if (auto *local = dyn_cast<AllocaInst>(&instruction);
        local && fitsPrivateMemory(*local) && !program.isPhased) {
      // With the width of its elements, the device's compiler can keep it in registers.
      std::uint64_t width = 1, size = *local->getAllocationSize(local->getDataLayout());
      for (Instruction *user : mentions[local])
        width = std::max(width, MemoryAccess::of(user)->size());
      rootNames[local] = nameFor(*local);
      lines.push_back(
          fill("i${bits} ${name}[${count}];",
               {{"bits", std::to_string(width * 8)},
                {"name", rootNames[local]},
                {"count", std::to_string(std::max<std::uint64_t>(1, divideCeil(size, width)))}}));
    } else if (isa<PHINode>(instruction)) {
      bool isCounter = tagOf(&instruction, Tag::Counter).has_value();
      program.noteType(instruction.getType());
      std::string name = nameFor(instruction);
      bool hasLanes = laneValues.contains(&instruction);
      values[&instruction] = {hasLanes ? name + "[lane]" : name, Precedence::Primary,
                              isCounter ? Form::Counter : Form::Plain};
      std::string declaration =
          introduce(instruction, isCounter ? "counter_t" : typeName(instruction.getType()), name);
      if (!program.isPhased)
        lines.push_back(declaration + (hasLanes ? "[LANES];" : ";"));
    }
  }
  return lines;
}

std::string StatementPrinter::declare(const Instruction &instruction, const Expression &value) {
  bool isCounter = value.form == Form::Counter;
  const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
  std::string name = nameFor(instruction);
  std::string type =
      isCounter ? "counter_t"
                : typeName(swap ? swap->getNewValOperand()->getType() : instruction.getType());
  bool hasLanes = laneValues.contains(&instruction);
  values[&instruction] = {hasLanes ? name + "[lane]" : name, Precedence::Primary,
                          isCounter ? Form::Counter : Form::Plain};
  if (hasLanes)
    laneDeclaration = type + ' ' + name + "[LANES];";
  return (hasLanes ? values[&instruction].text : introduce(instruction, type, name)) + " = " +
         value.text + ';';
}

bool StatementPrinter::isUsedOnlyIn(const Value &value, const Loop &loop) const {
  return all_of(mentions.lookup(&value), [&](const Instruction *user) {
    return loop.contains(user) && (!isNameLike(user) || isUsedOnlyIn(*user, loop));
  });
}

bool StatementPrinter::mayOutliveMeeting(const Instruction &instruction) const {
  auto isMeeting = [](const Instruction &other) {
    return isPseudo(&other, Pseudo::Fence) || isPseudo(&other, Pseudo::Share);
  };
  const Loop *loop = loops.getLoopFor(instruction.getParent());
  return !loop || !isUsedOnlyIn(instruction, *loop) ||
         any_of(loop->blocks(), [&](const BasicBlock *block) { return any_of(*block, isMeeting); });
}

std::string StatementPrinter::introduce(const Instruction &instruction, const std::string &type,
                                        const std::string &name) {
  if (!program.isPhased)
    return type + ' ' + name;
  hoisted.push_back({type, name, mayOutliveMeeting(instruction)});
  return name;
}

void StatementPrinter::addShare(Instruction &share, Lines &lines) {
  auto op = bundle::Operator(constantArgument(&share));
  std::string type = typeName(share.getType()), result = introduce(share, type, nameFor(share));
  values[&share] = {result};
  lines.push_back(StringRef(fill(helperText("share in phases"),
                                 {{"type", type},
                                  {"result", result},
                                  {"value", expressions.asSigned(share.getOperand(1)).text},
                                  {"share", program.share(op, share.getType())},
                                  {"gather", program.gather(op, share.getType())}}))
                      .rtrim()
                      .str());
}

bool StatementPrinter::isPlainArithmetic(const Value *value) const {
  const auto *operation = dyn_cast<Instruction>(value);
  return isa_and_present<BinaryOperator, UnaryOperator>(operation) &&
         operation->getType()->isFloatingPointTy() && operation->getOpcode() != Instruction::FRem &&
         all_of(operation->operands(), [&](const Value *operand) {
           return !evaluatedAt.contains(operand) || isPlainArithmetic(operand);
         });
}

bool StatementPrinter::isVectorCall(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!laneValues.contains(&instruction) || !call)
    return laneValues.contains(&instruction) && isDoubleDivision(instruction);
  return call->getType()->isFloatingPointTy() && !mathFunctionOf(*call).empty() &&
         all_of(call->args(),
                [&](Value *argument) { return argument->getType() == call->getType(); });
}

/// A CPU's compiler does not vectorise calls by itself, and a GPU's does not interleave them.
void StatementPrinter::addVectorCall(Instruction &instruction, Lines &lines) {
  auto *call = dyn_cast<CallInst>(&instruction);
  std::string type = typeName(instruction.getType()), result = nameFor(instruction),
              function = call ? mathFunctionOf(*call) : "";
  SmallVector<std::string> arguments;
  for (Value *argument : call ? call->args() : instruction.operands()) {
    const std::string &name = arguments.emplace_back(names.take("argument"));
    lines.push_back((Twine(type) + " " + name + "[LANES];").str());
    append_range(lines, forEachLane({name + "[lane] = " + expressions.of(argument).text + ';'},
                                    evaluatedAt.contains(argument) && isPlainArithmetic(argument)));
  }
  values[&instruction] = {result + "[lane]"};
  lines.push_back(type + ' ' + result + "[LANES];");
  if (!call || (function == "sqrt" && instruction.getType()->isDoubleTy())) {
    program.require("quick roots and quotients");
    program.require("roots and quotients");
    lines.push_back((call ? "ROOT_LANES(" : "DIVIDE_LANES(") + result + ", " +
                    join(arguments, ", ") + ");");
  } else {
    lines.push_back("SET_LANES(" + result + ", " + function + "(LANES_OF(" +
                    join(arguments, "), LANES_OF(") + ")));");
    if (std::string refining =
            refineLanes(program, function, instruction.getType(), result, arguments);
        !refining.empty())
      lines.push_back(refining);
  }
}

void StatementPrinter::addInLockstep(Instruction &instruction, Lines &lines) {
  if (isVectorCall(instruction))
    return addVectorCall(instruction, lines);
  Lines own;
  addStatements(instruction, own);
  if (!laneDeclaration.empty())
    lines.push_back(std::exchange(laneDeclaration, ""));
  std::string atOnce = vectorMove(instruction);
  if (!atOnce.empty())
    lines.push_back(atOnce);
  append_range(lines, forEachLane(own, isPlainArithmetic(&instruction)));
  if (!atOnce.empty())
    lines.emplace_back("#endif");
}

/// Starts the choice between one access for all lanes, and one for each.
std::string StatementPrinter::vectorMove(Instruction &instruction) {
  constexpr Index mostDense = 64;
  std::optional<Index> tag = tagOf(&instruction, Tag::Access);
  std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
  if (!tag || *tag >= mostDense || evaluatedAt.contains(&instruction) ||
      nodeBits(access->type) != containerBits(nodeBits(access->type)))
    return "";
  return fill(
      access->writes()
          ? "#if IS_DENSE(${tag})\nSTORE_LANES(${tag}, ${type}, ${place}, ${value});\n#else"
          : "#if IS_DENSE(${tag})\nLOAD_LANES(${tag}, ${type}, ${value}, ${place});\n#else",
      {{"tag", std::to_string(*tag)},
       {"type", typeName(access->type)},
       {"place", accesses.print(*access).place},
       {"value", access->writes() ? expressions.of(instruction.getOperand(0)).text
                                  : StringRef(values[&instruction].text).split('[').first.str()}});
}

void StatementPrinter::addFold(Instruction &fold, Lines &lines) {
  std::string name = nameFor(fold),
              own = expressions.asSigned(fold.getOperand(1)).within(Precedence::Unary);
  values[&fold] = {name};
  lines.push_back(typeName(fold.getType()) + ' ' + name + ';');
  lines.push_back(
      "EACH_LANE " + name + " = lane ? " +
      combinationInCrew(bundle::Operator(constantArgument(&fold)), fold.getType(), name, own) +
      " : " + own + ';');
}

void StatementPrinter::addPrint(CallInst &print, Lines &lines) {
  if (program.isTracing || program.isReplaying)
    return;
  program.require("fail");
  program.require("output");
  std::string record = names.take("record");
  lines.push_back(fill("global long *${record} = start_record(work + ${log}, ${room}, ${words}, "
                       "stamp);\nif (!${record}) {\n  NOTE_FAULT(EXHAUSTED);\n} else {",
                       {{"record", record},
                        {"log", program.parameter(Field::Log, 0)},
                        {"room", std::to_string(bundle::logWords)},
                        {"words", std::to_string(print.arg_size())}}));
  for (auto [index, word] : enumerate(print.args()))
    lines.push_back("  " + record + '[' + std::to_string(index) +
                    "] = " + expressions.of(word).text + ';');
  lines.emplace_back("}");
}

void StatementPrinter::addStatements(Instruction &instruction, Lines &lines) {
  if (isPseudo(&instruction, Pseudo::Fold))
    return addFold(instruction, lines);
  if (isPseudo(&instruction, Pseudo::Print))
    return addPrint(cast<CallInst>(instruction), lines);
  if (isPseudo(&instruction, Pseudo::Share) && program.isPhased)
    return addShare(instruction, lines);
  if (CallInst *partner = partnerOf(instruction)) {
    if (instruction.comesBefore(partner))
      addSineAndCosine(cast<CallInst>(instruction), *partner, lines);
    return;
  }
  Expression value;
  if (std::optional<MemoryAccess> access = MemoryAccess::of(&instruction)) {
    AccessText text = accesses.print(*access);
    append_range(lines, text.statements);
    if (isa<StoreInst>(instruction))
      return;
    value = text.value;
  } else if (isPseudo(&instruction, Pseudo::SetState)) {
    std::string field = "s->" + program.stateNames[constantArgument(&instruction)];
    lines.push_back(field + " = " +
                    valueToKeep(program, constantArgument(&instruction),
                                expressions.of(instruction.getOperand(1)).text) +
                    ';');
    for (auto [number, read] : enumerate(program.code.checkData.earlyReads))
      if (program.isTracing && read.stamp == constantArgument(&instruction))
        lines.push_back("TRACE_SCALAR(" + std::to_string(number) + ", " + field + ");");
    return;
  } else if (isPseudo(&instruction, Pseudo::Output)) {
    return lines.push_back("*slot" + std::to_string(constantArgument(&instruction)) + " = " +
                           expressions.of(instruction.getOperand(1)).text + ';');
  } else if (isPseudo(&instruction, Pseudo::PassOn)) {
    const Value *passed = instruction.getOperand(1);
    return lines.push_back(fill("PASSED(${type}, ${slot}, member) = ${value};",
                                {{"type", memoryTypeName(passed->getType())},
                                 {"slot", std::to_string(constantArgument(&instruction))},
                                 {"value", expressions.of(passed).text}}));
  } else if (isPseudo(&instruction, Pseudo::Barrier)) {
    lines.emplace_back("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
    return;
  } else if (isPseudo(&instruction, Pseudo::DeviceFence)) {
    program.require("fence");
    return lines.push_back("FENCE_FOR_ALL_GROUPS;");
  } else if (isPseudo(&instruction, Pseudo::Fence)) {
    constexpr const char *places[] = {"FENCED_BEFORE", "FENCED_AFTER", "FENCED_STORES"};
    return lines.push_back("FENCE(" + switchFor("LOOP", constantArgument(&instruction)) + ", " +
                           places[constantArgument(&instruction, 1)] + ");");
  } else if (isPseudo(&instruction, Pseudo::FailIf)) {
    program.require("fail");
    return lines.push_back("if (" + expressions.of(instruction.getOperand(0)).text +
                           ")\n  NOTE_FAULT(" +
                           nameOf(bundle::Fault(constantArgument(&instruction, 1))) + ");");
  } else if (isPseudo(&instruction, Pseudo::FailIfShared)) {
    if (!program.isTracing)
      lines.push_back(failIfShared(program, constantArgument(&instruction),
                                   expressions.of(instruction.getOperand(1)).text));
    return;
  } else if (isPseudo(&instruction, Pseudo::Fail)) {
    program.require("fail");
    if (std::optional<Index> read = tagOf(&instruction, Tag::EarlyRead); read && program.isTracing)
      lines.push_back("TRACE_EARLY_READ(" + std::to_string(*read) + ");");
    lines.push_back(std::string("FAIL(") + nameOf(bundle::Fault(constantArgument(&instruction))) +
                    ");");
    return;
  } else {
    value = expressions.compute(instruction);
  }

  if (evaluatedAt.contains(&instruction) && value.text.size() <= longestInlined)
    values[&instruction] = value;
  else
    lines.push_back(declare(instruction, value));
  if (std::optional<Index> array = tagOf(&instruction, Tag::Row)) {
    bool isLinked = program.code.kernel.arrays[*array].isLinked;
    program.require("rows");
    if (isLinked)
      program.require("links");
    rootNames[&instruction] = names.take("row");
    lines.push_back(fill("${row} = ${find}(work + ${table}, ${slots}, ${pointer});",
                         {{"row", introduce(instruction, "row_t", rootNames[&instruction])},
                          {"find", isLinked ? "find_range" : "find_row"},
                          {"table", program.parameter(Field::Low, *array)},
                          {"slots", program.parameter(Field::SideSize, *array)},
                          {"pointer", values[&instruction].text}}));
  }
}

Lines StatementPrinter::statementsOf(BasicBlock &block) {
  // A load may wait for its user only if no store comes between.
  Instruction *nextWrite = nullptr;
  for (Instruction &instruction : reverse(block)) {
    if (mentions.contains(&instruction) && !isa<PHINode>(instruction) && canInline(instruction)) {
      Instruction *user = mentions[&instruction][0],
                  *place = evaluatedAt.lookup(user) ? evaluatedAt[user] : user;
      std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
      if (!access || (accesses.isSimple(*access) && (!nextWrite || !nextWrite->comesBefore(place))))
        evaluatedAt[&instruction] = place;
    }
    if (instruction.mayWriteToMemory())
      nextWrite = &instruction;
  }

  std::vector<MemoryAccess> printed;
  for (Instruction &instruction : block)
    if (std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
        access && laneValues.empty() && (access->writes() || mentions.contains(&instruction)))
      printed.push_back(*access);
  accesses.shareChecks(printed);

  Lines lines;
  for (Instruction &instruction : block) {
    if (instruction.isTerminator() || isa<PHINode, AllocaInst>(instruction) ||
        instruction.isLifetimeStartOrEnd() || isNameLike(&instruction) ||
        isPseudo(&instruction, Pseudo::StateAddress) ||
        isPseudo(&instruction, Pseudo::GroupMemory) ||
        !(mentions.contains(&instruction) || instruction.mayHaveSideEffects()))
      continue;
    std::size_t before = lines.size();
    laneValues.contains(&instruction) ? addInLockstep(instruction, lines)
                                      : addStatements(instruction, lines);
    Place place = placeOf(&instruction);
    if (lines.size() > before && place.line &&
        (place.line != lastPlace.line || place.file != lastPlace.file)) {
      lines.insert(lines.begin() + before, "// " + commentText(sys::path::filename(place.file)) +
                                               ':' + std::to_string(place.line));
      lastPlace = place;
    }
  }
  return lines;
}

Lines StatementPrinter::copiesOn(BasicBlock &from, BasicBlock &to) {
  // A lane's value may come from a shared one, but not the other way round.
  bool isArithmetic = all_of(to.phis(), [&](PHINode &phi) {
    const Value *value = phi.getIncomingValueForBlock(&from);
    return !laneValues.contains(&phi) || (evaluatedAt.contains(value) && isPlainArithmetic(value));
  });
  Lines lines = forEachLane(copiesOn(from, to, true), isArithmetic);
  append_range(lines, copiesOn(from, to, false));
  return lines;
}

Lines StatementPrinter::copiesOn(BasicBlock &from, BasicBlock &to, bool hasLanes) {
  std::vector<std::pair<const PHINode *, std::string>> copies;
  for (PHINode &phi : to.phis())
    if (Value *value = phi.getIncomingValueForBlock(&from);
        mentions.contains(&phi) && value != &phi && laneValues.contains(&phi) == hasLanes)
      copies.emplace_back(&phi, expressions.of(value).text);

  // All phis take their values at once, so one that a later copy reads waits in a temporary.
  Lines lines, delayed;
  for (auto [number, copy] : enumerate(copies)) {
    const std::string &target = values.at(copy.first).text;
    if (none_of(drop_begin(copies, number + 1),
                [&](auto &later) { return mentionsWord(later.second, target); })) {
      lines.push_back(target + " = " + copy.second + ';');
      continue;
    }
    std::string temporary = names.take("next");
    lines.push_back(
        (tagOf(copy.first, Tag::Counter) ? "counter_t" : typeName(copy.first->getType())) + ' ' +
        temporary + " = " + copy.second + ';');
    delayed.push_back((Twine(target) + " = " + temporary + ";").str());
  }
  append_range(lines, delayed);
  return lines;
}

Expression StatementPrinter::condition(const Value *value, bool truth) {
  Expression expression = expressions.of(value);
  return truth ? expression : negation(expression);
}

} // namespace tornado
