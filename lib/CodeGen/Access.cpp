#include "Access.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Analysis/Variants.h"
#include "tornado/Support/Text.h"

#include <llvm/Support/FormatVariadic.h>

using namespace llvm;
using tornado::bundle::Storage;
using Field = tornado::bundle::Parameter::Kind;
using AccessKind = tornado::bundle::Access::Kind;

namespace tornado {

Value *withoutExtension(Value *index) {
  bool keepsValue =
      isa<SExtInst>(index) || (isa<ZExtInst>(index) && cast<ZExtInst>(index)->hasNonNeg());
  return keepsValue ? cast<CastInst>(index)->getOperand(0) : index;
}

std::string failIfShared(Program &program, Index array, const std::string &test) {
  program.require("fail");
  return fill("if (${atomic} && (${test}) && ${shared})\n  NOTE_FAULT(ORDER);",
              {{"atomic", switchFor("ATOMIC", array)},
               {"test", test},
               {"shared", program.parameter(Field::IsShared, array)}});
}

/// Below this size, a term is less than half an ulp of the largest number, and so takes no sum out
/// of range in any order.
static std::string isHugeTerm(const std::string &value, const Type *type) {
  return fill("isfinite(${value}) && fabs(${value}) >= ${limit}",
              {{"value", value}, {"limit", type->isFloatTy() ? "0x1p103f" : "0x1p970"}});
}

bool isSumOfReals(const bundle::Access &described, const Type *type) {
  return described.kind == AccessKind::Accumulate &&
         described.accumulation == bundle::Operator::Add && type->isFloatingPointTy();
}

static bool isMultipleOf(const Address &address, std::int64_t size) {
  return address.constant % size == 0 &&
         all_of(address.terms, [&](const Address::Term &term) { return term.scale % size == 0; });
}

bool isToWholeElement(const MemoryAccess &access) {
  return access.alignment >= access.size() && isMultipleOf(access.address(), access.size());
}

bool AccessPrinter::isSimple(const MemoryAccess &access) const {
  if (program.isTracing)
    return false;
  std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
  return !tag || !(kernel.accesses[*tag].checkable ||
                   kernel.arrays[kernel.accesses[*tag].array].mayBeContended || stripOf(tag));
}

std::optional<Index> AccessPrinter::stripOf(std::optional<Index> access) const {
  const std::vector<bundle::Strip> &strips = kernel.phased.strips;
  auto found = std::ranges::find(strips, access, &bundle::Strip::access);
  return program.isPhased && found != strips.end() ? std::optional(Index(found - strips.begin()))
                                                   : std::nullopt;
}

std::string AccessPrinter::move(const MemoryAccess &access, const std::string &place) {
  std::string value = access.writes() ? expressions.of(access.instruction->getOperand(0)).text : "";
  if (std::optional<Index> scratch =
          program.isPhased ? scratchOf(kernel, *access.instruction) : std::nullopt;
      scratch && kernel.phased.scratch[*scratch].producer != bundle::none)
    return access.writes()
               ? formatv("if (IS_STORED({0})) {1} = {2}", *scratch, place, value).str()
               : formatv("({0} ? 0 : {1})", switchFor("RECOMPUTED", *scratch), place).str();
  std::optional<Index> strip = stripOf(tagOf(access.instruction, Tag::Access));
  if (!strip)
    return access.writes() ? place + " = " + value : place;
  std::string type = memoryTypeName(access.type);
  return access.writes()
             ? formatv("STORE_IN_STRIP({0}, {1}, {2}, {3})", *strip, type, place, value).str()
             : formatv("LOAD_IN_STRIP({0}, {1}, {2}, {3})", *strip,
                       stripOf(kernel.phased.strips[*strip].store).value_or(*strip), type, place)
                   .str();
}

AccessPrinter::Target AccessPrinter::targetOf(const MemoryAccess &access) {
  Target target;
  target.address = access.address();
  Value *root = target.address.root;
  if (std::optional<Index> scratch =
          program.isPhased ? scratchOf(kernel, *access.instruction) : std::nullopt) {
    target.base = program.scratchNames[*scratch];
    target.space = switchFor("SPACE", *scratch) + ' ';
    target.distance = switchFor("APART", *scratch);
  } else if (std::optional<Index> tag = tagOf(access.instruction, Tag::Access)) {
    target.access = &kernel.accesses[*tag];
    Index array = target.access->array;
    target.array = &kernel.arrays[array];
    target.base = program.arrayNames[array];
    target.space = "global ";
    target.element = program.elementTypes[array];
    target.field = [this, array](Field field) { return program.parameter(field, array); };
    if (target.array->storage == Storage::Rows) {
      target.field = [row = rootName(root)](Field field) {
        return row + (field == Field::Origin ? ".origin" : field == Field::Low ? ".low" : ".high");
      };
      target.base = fill("((global ${type} *)((global char *)${pool} + ${origin}))",
                         {{"type", memoryTypeName(target.element)},
                          {"pool", target.base},
                          {"origin", target.field(Field::Origin)}});
    }
  } else if (auto *table = dyn_cast<GlobalVariable>(root)) {
    bool isAligned = access.alignment >= access.size();
    target.base =
        program.table(*table, isAligned ? IntegerType::get(root->getContext(), access.size() * 8)
                                        : Type::getInt8Ty(root->getContext()));
    target.space = "constant ";
  } else if (isPseudo(root, Pseudo::StateAddress)) {
    target.base = "s->" + program.reductionNames[constantArgument(root)] +
                  (constantArgument(root, 1) ? "started" : "");
  } else if (isPseudo(root, Pseudo::GroupMemory)) {
    target.base = program.groupNames[constantArgument(root)];
    target.space = "local ";
  } else {
    target.base = rootName(root);
  }
  return target;
}

Expression AccessPrinter::byteOffset(const Address &address) {
  Expression sum{std::to_string(address.constant) + 'l', Precedence::Unary};
  for (auto [number, term] : enumerate(address.terms)) {
    Expression part = castTo("long", expressions.asSigned(withoutExtension(term.index)));
    if (term.scale != 1)
      part = castTo("long", infix(castTo("ulong", part), "*", {std::to_string(term.scale)},
                                  Precedence::Product));
    sum = number == 0 && !address.constant ? part : infix(sum, "+", part, Precedence::Sum);
  }
  return sum;
}

std::optional<std::string> AccessPrinter::subscript(const Address &address, std::int64_t size,
                                                    bool isHostMemory) {
  if (!isMultipleOf(address, size))
    return std::nullopt;
  // The runtime makes `offset_t` narrow only if it holds every subscript with room to spare.
  constexpr std::int64_t room = 1 << 20;
  std::int64_t constant = address.constant / size;
  std::optional<Expression> sum;
  bool isExact = address.terms.size() == 1 && std::abs(constant) < room;
  for (const Address::Term &term : address.terms) {
    Value *index = withoutExtension(term.index);
    Expression part = expressions.of(index);
    isExact &= term.scale == size &&
               (nodeBits(index->getType()) <= 32 || part.form == Expression::Form::Counter);
    if (!isExact)
      part = nodeBits(index->getType()) == 64 ? expressions.asUnsigned(index)
                                              : castTo("ulong", expressions.asSigned(index));
    else if (part.form != Expression::Form::Counter)
      part = expressions.asSigned(index);
    if (term.scale != size)
      part = infix(part, "*", {std::to_string(term.scale / size)}, Precedence::Product);
    sum = sum ? infix(*sum, "+", part, Precedence::Sum) : part;
  }
  if (!sum)
    return std::to_string(constant);
  if (std::abs(constant) >= room)
    sum = infix(*sum, "+", {std::to_string(std::exchange(constant, 0)) + 'l'}, Precedence::Sum);
  if (!isExact || (constant && isHostMemory))
    sum = castTo(isHostMemory ? "offset_t" : "int", *sum);
  // As a `long` the constant stays out of the narrow sum, which a record's fields then share.
  if (constant)
    sum = infix(*sum, constant < 0 ? "-" : "+", {std::to_string(std::abs(constant)) + 'l'},
                Precedence::Sum);
  return sum->text;
}

std::string AccessPrinter::scratchCopy(const Target &target) {
  program.require("scratch");
  program.require("item");
  return fill("scratch(work + ${side}, ${bytes}, ${granule}, ${items}, item())",
              {{"side", target.field(Field::Side)},
               {"bytes", target.field(Field::SideSize)},
               {"granule", std::to_string(target.array->granule)},
               {"items", program.parameter(Field::Items, 0)}});
}

std::string AccessPrinter::lvalue(const MemoryAccess &access, const Target &target) {
  std::string type = memoryTypeName(access.type), bytes;
  bool isAligned = access.alignment >= access.size();
  if (target.array && target.array->storage == Storage::Scratch) {
    bytes = fill(access.writes()
                     ? "scratch_write(${copy}, ${at} - (${low} & -8), ${size}, ${granule}, stamp)"
                     : "scratch_read(${copy}, ${at} - (${low} & -8), ${size}, ${granule}, stamp, "
                       "(global char *)${base} + ${at})",
                 {{"copy", scratchCopy(target)},
                  {"at", byteOffset(target.address).within(Precedence::Unary)},
                  {"low", target.field(Field::Low)},
                  {"size", std::to_string(access.size())},
                  {"granule", std::to_string(target.array->granule)},
                  {"base", target.base}});
  } else if (std::optional<std::string> index =
                 isAligned ? subscript(target.address, access.size(), target.array)
                           : std::nullopt) {
    bool hasType = target.element && memoryTypeName(target.element) == type;
    return (hasType ? target.base : "((" + target.space + type + " *)" + target.base + ')') + '[' +
           (target.distance.empty() ? *index : '(' + *index + ") * " + target.distance) + ']';
  } else {
    bytes = "((" + target.space + "char *)" + target.base + " + " +
            byteOffset(target.address).within(Precedence::Product) + ')';
  }
  if (isAligned)
    return "(*(" + target.space + type + " *)" + bytes + ')';
  program.require("unaligned");
  return "((" + target.space + "unaligned_" + type + " *)" + bytes + ")->value";
}

/// What a write leaves as its claim: the iteration, or the value if equal values may meet. With
/// two writes of one element in the code, one iteration could leave two values.
std::string AccessPrinter::claimMark(const MemoryAccess &access, const bundle::Access &described) {
  auto isRival = [&](const bundle::Access &other) {
    return other.array == described.array && other.offset == described.offset;
  };
  const bundle::Array &array = kernel.arrays[described.array];
  if (!array.comparesWrites || array.hasOwnParts || count_if(kernel.accesses, isRival) > 1)
    return "stamp";
  std::string value = expressions.asSigned(access.instruction->getOperand(0)).text;
  return "digest(" +
         (access.type->isFloatingPointTy()
              ? (access.size() == 4 ? "as_int(" : "as_long(") + value + ')'
              : value) +
         ')';
}

std::string AccessPrinter::store(const MemoryAccess &access, const Target &target,
                                 const std::string &place) {
  std::string value = expressions.of(access.instruction->getOperand(0)).text,
              plain = move(access, place) + ';';
  if (!target.array || !(target.array->mayBeContended || program.isReplaying))
    return plain;
  Index array = target.access->array;
  if (program.isReplaying)
    return !target.array->mayBeContended || !isSumOfReals(*target.access, access.type)
               ? ";"
               : fill("if (${atomic} && ${isHuge})\n  ${add}((global ${type} *)&${place}, "
                      "${value});",
                      {{"atomic", switchFor("ATOMIC", array)},
                       {"isHuge", isHugeTerm(value, access.type)},
                       {"add", program.atomicUpdate(bundle::Operator::Add, access.type)},
                       {"type", typeName(access.type)},
                       {"place", place},
                       {"value", value}});
  program.require("claim");
  program.require("fail");
  std::string granule = std::to_string(target.array->granule);
  std::string text = fill("if (${claim} && !claim(work + ${side}, (${origin} + ${at}) / "
                          "${granule}, ${count}, ${mark}))\n  ${fail}(CONTENTION);\n",
                          {{"fail", program.mustGoOn() ? "NOTE_FAULT" : "FAIL"},
                           {"claim", switchFor("CLAIM", array)},
                           {"side", program.parameter(Field::Side, array)},
                           {"origin", target.field(Field::Origin)},
                           {"at", byteOffset(target.address).text},
                           {"granule", granule},
                           {"mark", claimMark(access, *target.access)},
                           {"count", std::to_string(access.size() / target.array->granule)}}) +
                     plain;
  if (target.access->kind != AccessKind::Accumulate)
    return text;
  return "#if " + switchFor("ATOMIC", array) + '\n' + sharedUpdate(access, target, place, value) +
         "\n#else\n" + text + "\n#endif";
}

/// An accumulation into an element that iterations share.
std::string AccessPrinter::sharedUpdate(const MemoryAccess &access, const Target &target,
                                        const std::string &place, const std::string &value) {
  Index array = target.access->array;
  std::string update =
      fill("${function}((global ${type} *)&${place}, ${value});",
           {{"function", program.atomicUpdate(target.access->accumulation, access.type)},
            {"type", typeName(access.type)},
            {"place", place},
            {"value", value}});
  // In another order, a product that leaves the range of its type might not have.
  if (target.access->accumulation == bundle::Operator::Mul && access.type->isFloatingPointTy() &&
      !program.isTracing)
    update = fill(
        "{\n${type} factor = ${value}, before = ${function}((global ${type} *)&${place}, "
        "factor);\n${check}\n}",
        {{"type", typeName(access.type)},
         {"value", value},
         {"place", place},
         {"function", program.atomicUpdate(bundle::Operator::Mul, access.type)},
         {"check",
          failIfShared(program, array,
                       "!isnormal(before * factor) && fabs(before) > 0 && fabs(factor) > 0")}});
  if (target.array->mayHaveBins) {
    std::string perElement = " / " + std::to_string(access.size()),
                bin = subscript(target.address, access.size(), true)
                          .value_or(byteOffset(target.address).within(Precedence::Product) +
                                    perElement);
    // The rows of a table share one run of bins, which keeps their distances.
    if (target.array->storage == Storage::Rows)
      bin = "(offset_t)(" + target.field(Field::Origin) + " - " +
            program.parameter(Field::Origin, array) + ')' + perElement + " + (" + bin + ')';
    update = fill("#if ${switch}\n${add}(bins${array} + (${bin}) * BANKS, "
                  "${value});\n#else\n${update}\n#endif",
                  {{"switch", switchFor("BINS", array)},
                   {"add", program.localAddition(access.type)},
                   {"array", std::to_string(array)},
                   {"bin", bin},
                   {"value", value},
                   {"update", update}});
  }
  if (target.array->wantsPartialSums) {
    program.require("item");
    update = fill("if (${partial})\n  *(global ${type} *)(work + ${side} + item() * ${size} + "
                  "(${at} - ${low})) += ${value};\nelse\n",
                  {{"partial", switchFor("PARTIAL", array)},
                   {"type", memoryTypeName(access.type)},
                   {"side", target.field(Field::Side)},
                   {"size", target.field(Field::SideSize)},
                   {"at", byteOffset(target.address).text},
                   {"low", target.field(Field::Low)},
                   {"value", value}}) +
             update;
  }
  if (!isSumOfReals(*target.access, access.type) || program.isTracing)
    return update;
  std::string isHuge = isHugeTerm(value, access.type);
  return program.replaysHugeTerms
             ? "if (" + isHuge + ") {\n  MEET_HUGE_TERM\n} else {\n" + update + "\n}"
             : failIfShared(program, array, isHuge) + '\n' + update;
}

Expression AccessPrinter::atomic(const MemoryAccess &access, const std::string &place) {
  Space space = isPseudo(access.address().root, Pseudo::GroupMemory) ? Space::Local : Space::Global;
  if (space == Space::Local && access.size() < 4)
    throw Refusal{Reason::UnsupportedCode, placeOf(access.instruction),
                  "an atomic update of local memory needs a number of 32 or 64 bits"};
  std::string pointer =
      (space == Space::Local ? "(local " : "(global ") + typeName(access.type) + " *)&" + place;
  Expression operand = expressions.asSigned(access.instruction->getOperand(1));
  if (isa<AtomicCmpXchgInst>(access.instruction))
    return {program.atomicSwap(access.type, space) + '(' + pointer + ", " + operand.text + ", " +
            expressions.asSigned(access.instruction->getOperand(2)).text + ')'};
  bundle::Operator op = bundle::Operator::Add;
  switch (cast<AtomicRMWInst>(access.instruction)->getOperation()) {
  case AtomicRMWInst::Sub:
    operand.text =
        "0 - " +
        expressions.asUnsigned(access.instruction->getOperand(1)).within(Precedence::Product);
    break;
  case AtomicRMWInst::And:
    op = bundle::Operator::And;
    break;
  case AtomicRMWInst::Or:
    op = bundle::Operator::Or;
    break;
  case AtomicRMWInst::Xor:
    op = bundle::Operator::Xor;
    break;
  case AtomicRMWInst::Min:
    op = bundle::Operator::SMin;
    break;
  case AtomicRMWInst::Max:
    op = bundle::Operator::SMax;
    break;
  case AtomicRMWInst::UMin:
    op = bundle::Operator::UMin;
    break;
  case AtomicRMWInst::UMax:
    op = bundle::Operator::UMax;
    break;
  case AtomicRMWInst::Add:
  case AtomicRMWInst::FAdd:
    break;
  default:
    throw Refusal{Reason::UnsupportedCode, placeOf(access.instruction),
                  "this 'atomic' statement always stores the same value"};
  }
  return {program.atomicUpdate(op, access.type, space) + '(' + pointer + ", " + operand.text + ')'};
}

bool AccessPrinter::isChecked(const MemoryAccess &access) const {
  std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
  // The load of an accumulation has checked for its store.
  return tag && kernel.accesses[*tag].checkable &&
         (program.mustGoOn() || kernel.accesses[*tag].kind != AccessKind::Accumulate ||
          !access.writes());
}

void AccessPrinter::shareChecks(ArrayRef<MemoryAccess> ofBlock) {
  sharedChecks.clear();
  if (program.mustGoOn() || program.isTracing)
    return;
  auto arrayOf = [&](const MemoryAccess &access) {
    return kernel.accesses[*tagOf(access.instruction, Tag::Access)].array;
  };
  std::vector<std::pair<MemoryAccess, Address>> firsts;
  for (const MemoryAccess &access : ofBlock) {
    if (!isChecked(access))
      continue;
    Address record = access.address();
    record.constant = 0;
    auto first = find_if(firsts, [&](const auto &other) {
      return other.second == record && arrayOf(other.first) == arrayOf(access);
    });
    if (first == firsts.end())
      first = firsts.emplace(first, access, record);
    sharedChecks.try_emplace(access.instruction);
    sharedChecks[first->first.instruction].push_back(access);
  }
}

std::string AccessPrinter::testOfBounds(ArrayRef<MemoryAccess> group, const Target &target) {
  program.require("bounds");
  program.require("fail");
  Address lowest = target.address;
  std::int64_t end = lowest.constant;
  std::string areProved;
  for (const MemoryAccess &access : group) {
    std::int64_t offset = access.address().constant;
    lowest.constant = std::min(lowest.constant, offset);
    end = std::max(end, offset + std::int64_t(access.size()));
    Index number = *tagOf(access.instruction, Tag::Access);
    areProved += formatv("{0}{1} >> {2}", areProved.empty() ? "" : " & ",
                         switchFor("PROVED", number / bundle::accessesInMask),
                         number % bundle::accessesInMask);
  }
  return fill("IS_CHECKED(${check}, ${areProved}) && outside(${at}, ${size}, ${low}, ${high})",
              {{"check", switchFor("CHECK", target.access->array)},
               {"areProved", areProved},
               {"at", byteOffset(lowest).text},
               {"size", std::to_string(end - lowest.constant)},
               {"low", target.field(Field::Low)},
               {"high", target.field(Field::High)}});
}

AccessText AccessPrinter::print(const MemoryAccess &access) {
  program.noteType(access.type);
  Target target = targetOf(access);
  AccessText text;
  if (std::optional<std::string> report = program.isTracing ? trace(access, target) : std::nullopt)
    text.statements.push_back(*report);
  bool accumulates = target.access && target.access->kind == AccessKind::Accumulate;
  std::string strays,
      fault = target.array && target.array->isElastic ? "EXHAUSTED" : "OUT_OF_BOUNDS";
  auto shared = sharedChecks.find(access.instruction);
  if (ArrayRef<MemoryAccess> group =
          shared == sharedChecks.end() ? ArrayRef(access) : ArrayRef(shared->second);
      target.access && isChecked(access) && !group.empty()) {
    strays = testOfBounds(group, target);
    if (!program.mustGoOn())
      text.statements.push_back("if (" + std::exchange(strays, "") + ")\n  FAIL(" + fault + ");");
  }
  const std::string &place = text.place = lvalue(access, target);
  if (isa<StoreInst>(access.instruction))
    text.statements.push_back(store(access, target, place));
  else if (access.writes())
    text.value = atomic(access, place);
  else if (accumulates && !isIdempotent(target.access->accumulation))
    text.value = {switchFor("ATOMIC", target.access->array) + " ? " +
                      identityOf(target.access->accumulation, access.type) + " : " + place,
                  Precedence::Conditional};
  else
    text.value =
        access.type->isIntegerTy(1) ? castTo("bool", {place}) : Expression{move(access, place)};
  // The group's other work-items wait for this one, so it only leaves out the access.
  if (!strays.empty() && isa<StoreInst>(access.instruction))
    text.statements.back() = "if (" + strays + ") {\n  NOTE_FAULT(" + fault + ");\n} else {\n" +
                             text.statements.back() + "\n}";
  else if (!strays.empty())
    text.value = {strays + " ? (NOTE_FAULT(" + fault + "), 0) : " + text.value.text,
                  Precedence::Conditional};
  return text;
}

} // namespace tornado
