#include "Program.h"

#include "tornado/Analysis/Address.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Module.h>

using namespace llvm;
using Operation = tornado::bundle::Operator;
using ParameterKind = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

constexpr const char *helpers =
#include "AllSkeletons.inc"
#include "Helpers.cl.inc"
#include "Mappings.cl.inc"
#include "Math.cl.inc"
#include "Rounds.cl.inc"
#include "Scans.cl.inc"
#include "Skeletons.cl.inc"
    ;

constexpr const char *operatorNames[] = {"add", "mul", "and",  "or",  "xor",
                                         "min", "max", "umin", "umax"};

const char *keywordOf(Space space) { return space == Space::Global ? "global" : "local"; }

std::string suffixFor(const Type *type, Space space) {
  return (space == Space::Global ? "" : "local_") + memoryTypeName(type);
}

} // namespace

std::string helperText(StringRef part) {
  return StringRef(helpers).split(("\n//@ " + part + "\n").str()).second.split("//@ ").first.str();
}

Names::Names() {
  for (StringRef word : {"if", "do", "p", "s", "at", "i8", "i16", "i32", "i64", "f32", "f64"})
    taken.insert(word);
}

std::string Names::take(StringRef wanted) {
  std::string stem;
  for (char byte : wanted.take_front(40))
    if (isAlnum(byte) || (!stem.empty() && stem.back() != '_'))
      stem += isAlnum(byte) ? byte : '_';
  stem = StringRef(stem).rtrim('_').str();
  if (stem.empty() || isDigit(stem[0]))
    stem.insert(0, "v");
  // No word of OpenCL C, and none of Tornado's, is this short or ends with an underscore.
  bool isSafe = stem.size() == 1 || (stem.size() == 2 && StringRef(stem).lower() == stem);
  for (unsigned &number = nextNumber[stem];; ++number) {
    std::string name = stem + (isSafe ? "" : "_") + (number ? std::to_string(number + 1) : "");
    if (taken.insert(name).second)
      return name;
  }
}

unsigned containerBits(unsigned bits) { return std::max<unsigned>(8, PowerOf2Ceil(bits)); }

std::string typeName(const Type *type) {
  if (type->isFloatingPointTy())
    return type->isFloatTy() ? "float" : "double";
  unsigned bits = nodeBits(type);
  return bits == 1    ? "bool"
         : bits <= 8  ? "char"
         : bits <= 16 ? "short"
         : bits <= 32 ? "int"
                      : "long";
}

std::string memoryTypeName(const Type *type) {
  return (type->isFloatingPointTy() ? 'f' : 'i') + std::to_string(containerBits(nodeBits(type)));
}

std::string combination(Operation op, const Type *type, const std::string &a,
                        const std::string &b) {
  const char *symbol = op == Operation::Add   ? "+"
                       : op == Operation::Mul ? "*"
                       : op == Operation::And ? "&"
                       : op == Operation::Or  ? "|"
                                              : "^";
  const char *pattern = "${a} ${op} ${b}";
  if (op >= Operation::SMin && type->isFloatingPointTy()) {
    // Unlike `fmin` and `fmax`, this keeps a NaN's bits. Of two zeros it takes +0, since -0 can
    // only be the value from which all started, unless stamps or a replay settle the tie.
    symbol = op == Operation::SMin ? "<" : ">";
    pattern = "(${b} ${op} ${a} || ${a} != ${a} || (${b} == ${a} && !signbit(${b})) ? ${b} : ${a})";
  } else if (op >= Operation::SMin) {
    symbol = op == Operation::SMin || op == Operation::UMin ? "min" : "max";
    pattern = op < Operation::UMin ? "${op}(${a}, ${b})"
                                   : "(${type})${op}((u${type})${a}, (u${type})${b})";
  } else if (op <= Operation::Mul && !type->isFloatingPointTy()) {
    pattern = "(${type})((ulong)${a} ${op} (ulong)${b})";
  }
  return fill(pattern, {{"a", a}, {"b", b}, {"op", symbol}, {"type", typeName(type)}});
}

std::string combinationInCrew(Operation op, const Type *type, const std::string &a,
                              const std::string &b) {
  return op >= Operation::SMin && type->isFloatingPointTy()
             ? (op == Operation::SMin ? "fmin(" : "fmax(") + a + ", " + b + ')'
             : combination(op, type, a, b);
}

std::string identityOf(Operation op, const Type *type) {
  if (!type->isFloatingPointTy())
    return op == Operation::Mul ? "1" : "0";
  return std::string(op == Operation::Mul ? "1.0" : "-0.0") + (type->isFloatTy() ? "f" : "");
}

Program::Program(LoopCode &code) : code(code), elementTypes(code.kernel.arrays.size()) {
  require("types");
  for (const bundle::Array &array : code.kernel.arrays)
    arrayNames.push_back(names.take(array.name));
  for (const GroupVariable &variable : code.groupVariables)
    groupNames.push_back(names.take(variable.name));
  for (const bundle::ScratchArray &scratch : code.kernel.phased.scratch)
    scratchNames.push_back(names.take("own_" + scratch.name));
  Names members;
  for (const StateField &field : code.state)
    stateNames.push_back(members.take(field.name));
  for (const NamedReduction &reduction : code.outlined.reductions)
    reductionNames.push_back(members.take(code.outlined.objects[reduction.object].name));
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (std::optional<Index> tag = tagOf(access.instruction, Tag::Access)) {
      Type *&type = elementTypes[code.kernel.accesses[*tag].array];
      if (!type)
        type = access.alignment >= access.size() ? access.type
                                                 : Type::getInt8Ty(access.type->getContext());
      noteType(type);
    }
}

std::string Program::addParameter(bundle::Parameter parameter, const std::string &type,
                                  const std::string &name) {
  auto [entry, isNew] = knownParameters.try_emplace({parameter.kind, parameter.index, type});
  if (isNew) {
    entry->second = fieldNames.take(name);
    fields += "  " + type + ' ' + entry->second + ";\n";
    if (parameter.kind <= ParameterKind::Count && (type == "int" || type == "long"))
      parameter.name = entry->second;
    code.kernel.parameters.push_back(parameter);
  }
  return "p." + entry->second;
}

std::string Program::parameter(Index node, const Type *type) {
  noteType(type);
  bool isBool = type->isIntegerTy(1);
  std::string field = addParameter({ParameterKind::Node, node, containerBits(nodeBits(type)) / 8},
                                   isBool ? "char" : typeName(type),
                                   code.nodes[node].op == Op::Trips ? "trips" : code.nameOf(node));
  return isBool ? "(" + field + " != 0)" : field;
}

std::string Program::parameter(ParameterKind kind, Index index) {
  constexpr const char *roles[] = {
      "",          "count",     "origin",   "low",          "high",       "side",
      "side_size", "items",     "partials", "skipped",      "stamp_base", "arrivals",
      "verdict",   "is_shared", "ticket",   "ticket_place", "slices",     "launch",
      "log",       "launches",  "rooms",    "waiting",      "totals"};
  static_assert(std::size(roles) == std::size_t(ParameterKind::Last) + 1);
  std::string name = roles[int(kind)];
  if (kind == ParameterKind::Count)
    name += std::to_string(index);
  else if (kind < ParameterKind::Items || kind == ParameterKind::IsShared)
    name.insert(0, arrayNames[index] + '_');
  return addParameter({kind, index, 8}, "long", name);
}

std::string Program::table(const GlobalVariable &global, Type *element) {
  auto [entry, isNew] = tables.try_emplace({&global, element});
  if (!isNew)
    return entry->second;
  std::string stem = Names().take(global.getName().substr(global.getName().rfind('.') + 1));
  entry->second = "table" + std::to_string(tables.size()) + '_' + stem;

  const DataLayout &layout = global.getDataLayout();
  auto *contents = const_cast<Constant *>(global.getInitializer());
  std::uint64_t size = layout.getTypeAllocSize(global.getValueType()),
                step = layout.getTypeStoreSize(element);
  Type *word = IntegerType::get(element->getContext(), step * 8);
  definitions += "constant u" + typeName(word) + ' ' + entry->second + "[] = {";
  for (std::uint64_t at = 0; at < std::max<std::uint64_t>(size, 1); at += step) {
    auto *value = dyn_cast_or_null<ConstantInt>(
        ConstantFoldLoadFromConst(contents, word, APInt(64, at), layout));
    definitions += (at / step % 8 ? " 0x" : "\n    0x") +
                   utohexstr(value ? value->getZExtValue() : 0, true) + ',';
  }
  definitions += "\n};\n\n";
  return entry->second;
}

void Program::expose(ParameterKind kind, StringRef macro) {
  define(macro, ("#define " + macro + " " + parameter(kind, 0) + "\n").str());
}

void Program::require(StringRef part) { define(part, helperText(part)); }

void Program::define(StringRef name, const std::string &text) {
  if (defined.insert(name).second)
    definitions += text;
}

std::string Program::atomicSwap(Type *type, Space space) {
  unsigned bits = nodeBits(type);
  std::string name = "swap_" + suffixFor(type, space);
  if (!defined.insert(name).second)
    return name;
  if (bits != 32)
    require(bits == 64 ? "long atomics" : "narrow swap");
  code.kernel.needsLongAtomics |= bits == 64;
  const char *call = bits == 64   ? "atom_cmpxchg(at"
                     : bits == 32 ? "atomic_cmpxchg(at"
                     : bits == 16 ? "swap_part((global char *)at, 0xffff"
                                  : "swap_part((global char *)at, 0xff";
  definitions +=
      fill("INLINE ${type} ${name}(${space} ${type} *at, ${type} expected, ${type} wanted) {\n"
           "  return ${call}, expected, wanted);\n}\n\n",
           {{"type", typeName(type)}, {"space", keywordOf(space)}, {"name", name}, {"call", call}});
  return name;
}

std::string Program::atomicUpdate(Operation op, Type *type, Space space) {
  std::string name = std::string(operatorNames[int(op)]) + "_atomically_" + suffixFor(type, space);
  if (defined.contains(name))
    return name;
  unsigned bits = nodeBits(type);
  Type *word = IntegerType::get(type->getContext(), bits);
  std::string body = R"(  ${word} old = 0, found;
  while ((found = ${swap}((${space} ${word} *)at, old, as_${word}((${type})(${new})))) != old)
    old = found;
  return as_${type}(old);
)";
  if (type->isIntegerTy(32) && op != Operation::Mul)
    body = op >= Operation::UMin
               ? "  return atomic_${unsigned}((${space} uint *)at, (uint)value);\n"
               : "  return atomic_${op}(at, value);\n";
  else if (type->isIntegerTy(64) && op == Operation::Add)
    body = "  return atom_add(at, value);\n";
  else if (type->isFloatingPointTy() && op == Operation::Add && space == Space::Global)
    body = "#if NVIDIA\n  ${type} old;\n  asm volatile(\"atom.global.add.f${bits} %0, [%1], %2;\" "
           ": \"=${register}\"(old) : \"l\"(at), "
           "\"${register}\"(value) : \"memory\");\n  return old;\n#else\n" +
           body + "#endif\n";
  std::string swap = atomicSwap(word, space);
  defined.insert(name);
  definitions +=
      fill("INLINE ${type} ${name}(${space} ${type} *at, ${type} value) {\n" + body + "}\n\n",
           {{"type", typeName(type)},
            {"word", typeName(word)},
            {"name", name},
            {"space", keywordOf(space)},
            {"swap", swap},
            {"op", operatorNames[int(op)]},
            {"unsigned", operatorNames[int(op)] + 1},
            {"bits", std::to_string(bits)},
            {"register", bits == 32 ? "f" : "d"},
            {"new", combination(op, type, "as_" + typeName(type) + "(old)", "value")}});
  return name;
}

std::string Program::localAddition(Type *type) {
  std::string name = "add_locally_" + memoryTypeName(type);
  bool isWide = nodeBits(type) == 64;
  if (defined.insert(name).second)
    definitions +=
        fill(helperText(type->isFloatingPointTy() ? "local real addition" : "local addition"),
             {{"name", name},
              {"type", typeName(type)},
              {"word", isWide ? "long" : "int"},
              {"atomic", isWide ? "atom" : "atomic"}});
  return name;
}

std::string Program::share(Operation op, Type *type) {
  std::string name = std::string("share_") + operatorNames[int(op)] + '_' + memoryTypeName(type);
  require("crew");
  if (defined.insert(name).second)
    definitions +=
        fill(helperText("share"), {{"name", name},
                                   {"type", typeName(type)},
                                   {"word", nodeBits(type) == 64 ? "long" : "int"},
                                   {"combined", combinationInCrew(op, type, "value", "other")}});
  return name;
}

std::string Program::gather(Operation op, Type *type) {
  std::string name = std::string("gather_") + operatorNames[int(op)] + '_' + memoryTypeName(type);
  define(name,
         fill(helperText("gather"), {{"name", name},
                                     {"type", typeName(type)},
                                     {"combined", combinationInCrew(op, type, "value", "other")}}));
  return name;
}

std::string Program::declarations() {
  std::string rest = std::exchange(definitions, "");
  if (code.kernel.needsDoubles)
    require("doubles");
  std::string text = std::exchange(definitions, "") + rest;
  if (defined.contains("unaligned")) {
    for (StringRef type : {"i16", "i32", "i64", "f32", "f64"})
      if (type != "f64" || code.kernel.needsDoubles)
        text += "UNALIGNED(" + type.str() + ");\n";
    text += '\n';
  }

  constexpr std::uint64_t maxArgumentBytes = 1024;
  std::uint64_t bytes = 0;
  for (const bundle::Parameter &parameter : code.kernel.parameters)
    bytes = alignTo(bytes, parameter.size) + parameter.size;
  code.kernel.parametersInBuffer = bytes + 8 * (code.kernel.arrays.size() + 3) > maxArgumentBytes;
  return text + "typedef struct {\n" + fields + "} parameters_t;\n" +
         (code.kernel.parametersInBuffer
              ? "#define PARAMETERS global const parameters_t *parameters\n#define PASS "
                "parameters\n#define p (*parameters)\n#define GIVEN PARAMETERS\n#define PASS_GIVEN "
                "PASS\n#define "
                "TAKE_PARAMETERS\n\n"
              : "#define PARAMETERS const parameters_t p\n#define PASS p\n#define GIVEN const "
                "parameters_t given\n#define PASS_GIVEN given\n"
                "#define TAKE_PARAMETERS parameters_t p = given; FIXED_VALUES\n\n");
}

} // namespace tornado
