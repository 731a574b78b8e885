#include "Footprint/Uniforms.h"

#include "Host/Mappings.h"

using tornado::bundle::Node;
using tornado::bundle::Op;
using tornado::bundle::Predicate;

namespace tornado::runtime {
namespace {

std::int64_t signExtended(std::uint64_t value, unsigned bits) {
  return std::int64_t(value << (64 - bits)) >> (64 - bits);
}

std::uint64_t zeroExtended(std::uint64_t value, unsigned bits) {
  return value << (64 - bits) >> (64 - bits);
}

/// Extending by the sign keeps the unsigned order too.
bool holds(Predicate predicate, std::int64_t a, std::int64_t b) {
  if (predicate == Predicate::Ne)
    return a != b;
  Wide difference = isUnsigned(predicate) ? Wide(std::uint64_t(a)) - std::uint64_t(b) : Wide(a) - b;
  return differenceFor(predicate).contains({difference, difference});
}

/// What would trap gives 0. Such a value is under a condition that does not hold.
std::uint64_t binary(Op op, std::int64_t a, std::int64_t b, unsigned bits) {
  std::uint64_t left = zeroExtended(a, bits), right = zeroExtended(b, bits);
  switch (op) {
  case Op::Add:
    return left + right;
  case Op::Sub:
    return left - right;
  case Op::Mul:
    return left * right;
  case Op::UDiv:
    return b ? left / right : 0;
  case Op::URem:
    return b ? left % right : 0;
  case Op::SDiv:
    return b == -1 ? -left : b ? a / b : 0;
  case Op::SRem:
    return b && b != -1 ? a % b : 0;
  case Op::Shl:
    return left << right % 64;
  case Op::LShr:
    return left >> right % 64;
  case Op::AShr:
    return a >> right % 64;
  case Op::And:
    return left & right;
  case Op::Or:
    return left | right;
  case Op::Xor:
    return left ^ right;
  case Op::SMin:
    return std::min(a, b);
  case Op::SMax:
    return std::max(a, b);
  case Op::UMin:
    return std::min(left, right);
  default:
    return std::max(left, right);
  }
}

} // namespace

std::int64_t numberAt(ByteRange bytes) { return signExtended(bitsAt(bytes), 8 * sizeOf(bytes)); }

void Uniforms::start(const std::vector<Node> &newNodes, const Arguments &newArguments) {
  nodes = newNodes.data();
  arguments = &newArguments;
  if (values.size() < newNodes.size())
    values.resize(newNodes.size());
  known.assign(newNodes.size(), false);
  loads.clear();
  variables.clear();
  hasFailed = false;
}

bool Uniforms::exists(ByteRange bytes) const {
  // A reference may have been bound to a null pointer's target.
  return (bytes.begin >= nullPageEnd &&
          std::any_of(variables.rbegin(), variables.rend(),
                      [&](ByteRange variable) { return contains(variable, bytes); })) ||
         isReadable(bytes);
}

std::int64_t Uniforms::load(Index index) {
  const Node &node = nodes[index];
  auto address = std::uintptr_t(valueOf(node.operands[0]));
  ByteRange bytes{address, address + (node.bits + 7) / 8};
  loads.push_back({index, bytes});
  if (!exists(bytes))
    return 0;
  arguments->memory->prepare(bytes);
  return numberAt(bytes);
}

void Uniforms::loadAll(const FieldRun &run) {
  std::uintptr_t begin = addressOf(run.start);
  if (!exists({begin, begin + run.bytes})) {
    for (const FieldRun::Field &field : run.fields)
      valueOf(field.node);
    return;
  }
  arguments->memory->prepare({begin, begin + run.bytes});
  loads.push_back({run.fields.front().node, {begin, begin + run.bytes}});
  std::int64_t *numbers = values.data();
  char *flags = known.data();
  for (auto [node, offset, bits] : run.fields) {
    numbers[node] = signExtended(bitsAt({begin + offset, begin + offset + (bits + 7) / 8}), bits);
    flags[node] = true;
  }
}

std::int64_t Uniforms::compute(Index index) {
  const Node &node = nodes[index];
  std::int64_t value = node.op == Op::Load ? load(index) : apply(node);
  known[index] = true;
  return values[index] = signExtended(value, node.bits);
}

std::int64_t Uniforms::tripsOf(const CountKey &key) {
  auto [start, bound, step, test, bits] = key;
  Count &count = counts[(std::uint64_t(start) + std::uint64_t(bound)) % counts.size()];
  if (count.key != key) {
    static constexpr Box noCounters{};
    std::optional<Range> trips = Arithmetic(noCounters)
                                     .trips(Value::of(start), Value::of(bound), Value::of(step),
                                            bundle::LoopTest::unpack(test), bits);
    count = {key, trips ? std::optional(std::int64_t(trips->high)) : std::nullopt};
  }
  hasFailed |= !count.trips;
  return count.trips.value_or(-1);
}

std::int64_t Uniforms::apply(const Node &node) {
  auto operand = [&](unsigned which) { return valueOf(node.operands[which]); };
  auto operandBits = [&] { return nodes[node.operands[0]].bits; };
  switch (node.op) {
  case Op::Constant:
    return node.immediate;
  case Op::ObjectAddress:
  case Op::GlobalAddress:
    return std::int64_t(variables.emplace_back(arguments->variableOf(node)).begin);
  case Op::SExt:
  case Op::Trunc:
  case Op::Within:
    return operand(0);
  case Op::ZExt:
    return zeroExtended(operand(0), operandBits());
  case Op::Compare:
    return holds(Predicate(node.immediate), operand(0), operand(1));
  case Op::Select:
    return operand(operand(0) ? 1 : 2);
  case Op::Trips:
    return tripsOf({operand(0), operand(1), operand(2), node.immediate, operandBits()});
  case Op::Unknown:
  case Op::Counter:
  case Op::Peek:
    hasFailed = true;
    return 0;
  default:
    if (node.op < Op::FAdd)
      return binary(node.op, operand(0), operand(1), node.bits);
    return std::int64_t(applyFloating(
        node.op, node.bits, operandBits(),
        node.op == Op::FFromUnsigned ? Wide(zeroExtended(operand(0), operandBits())) : operand(0),
        operandCount(node.op) > 1 ? operand(1) : 0));
  }
}

} // namespace tornado::runtime
