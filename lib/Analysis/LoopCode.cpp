#include "tornado/Analysis/LoopCode.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace tornado {

bool StateField::bearsRepetition() const { return kind != Kind::Reduction || isIdempotent(op); }

namespace {

class UniformFinder {
public:
  explicit UniformFinder(Expressions &nodes) : nodes(nodes) {}

  Index nodeOf(Value *value) {
    if (auto found = memo.find(value); found != memo.end())
      return found->second;
    Index node = compute(value);
    return memo[value] = node;
  }

private:
  Index compute(Value *value) {
    if (std::optional<Index> leaf = nodes.translateLeaf(*value))
      return *leaf;
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || isa<PHINode>(value) || instruction->mayReadOrWriteMemory())
      return bundle::none;
    auto *call = dyn_cast<CallInst>(value);
    for (Value *operand : call ? call->args() : instruction->operands())
      if (nodeOf(operand) == bundle::none)
        return bundle::none;

    std::optional<Index> node =
        isa<GetElementPtrInst>(value)
            ? addressNode(decompose(value, instruction->getDataLayout()))
            : nodes.translate(*instruction, [&](Value *v) { return nodeOf(v); });
    return node && nodes.traits(*node).isUniform() ? *node : bundle::none;
  }

  Index addressNode(const Address &address) {
    Index node = nodes.binary(Op::Add, nodeOf(address.root), nodes.constant(address.constant));
    for (const Address::Term &term : address.terms)
      node = nodes.binary(Op::Add, node,
                          nodes.binary(Op::Mul, nodes.resize(nodeOf(term.index), 64, true),
                                       nodes.constant(term.scale)));
    return node;
  }

  Expressions &nodes;
  DenseMap<Value *, Index> memo;
};

std::string tagName(Tag tag) { return "tornado." + std::to_string(int(tag)); }

} // namespace

std::string LoopCode::nameOf(Index node) const {
  for (; node != bundle::none; node = nodes[node].operands[0])
    if (auto found = names.find(node); found != names.end())
      return found->second;
  return "value";
}

bool LoopCode::isRelayed(Index node) const {
  return nodes[node].op == Op::ObjectAddress && outlined.objects[nodes[node].immediate].isRelayed;
}

std::optional<Index> LoopCode::uniformNode(Value *value) {
  Index node = UniformFinder(nodes).nodeOf(value);
  return node == bundle::none ? std::nullopt : std::optional(node);
}

Value *LoopCode::uniformValue(Index node, Type *type) {
  BasicBlock &entry = function.getEntryBlock();
  for (Instruction &instruction : entry)
    if (instruction.getType() == type && isPseudo(&instruction, Pseudo::Uniform) &&
        constantArgument(&instruction) == node) {
      instruction.moveBefore(entry, entry.begin());
      return &instruction;
    }
  IRBuilder<> builder(&entry, entry.begin());
  return createPseudo(builder, Pseudo::Uniform, type, builder.getInt32(node));
}

std::string briefly(const Place &place) {
  return llvm::sys::path::filename(place.file).str() + ':' + std::to_string(place.line);
}

Place placeOf(const Instruction *instruction) {
  const DILocation *location = instruction ? instruction->getDebugLoc().get() : nullptr;
  auto isUsers = [&] {
    StringRef file = location->getFilename();
    return location->getLine() && !file.starts_with("/usr/") && !file.starts_with("<device");
  };
  while (location && location->getInlinedAt() && !isUsers())
    location = location->getInlinedAt();
  if (!location)
    return {};
  return {location->getFilename().str(), location->getLine(), location->getColumn()};
}

void setTag(Instruction *instruction, Tag tag, Index value) {
  LLVMContext &context = instruction->getContext();
  instruction->setMetadata(
      tagName(tag), MDNode::get(context, ConstantAsMetadata::get(
                                             ConstantInt::get(Type::getInt32Ty(context), value))));
}

std::optional<Index> tagOf(const Value *value, Tag tag) {
  const auto *instruction = dyn_cast<Instruction>(value);
  const MDNode *node = instruction ? instruction->getMetadata(tagName(tag)) : nullptr;
  if (!node)
    return std::nullopt;
  return mdconst::extract<ConstantInt>(node->getOperand(0))->getZExtValue();
}

} // namespace tornado
