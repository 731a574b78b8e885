#include "Footprint/Evaluator.h"

#include "Footprint/Extremes.h"
#include "Footprint/LinearForm.h"
#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/VariantText.h"

#include <set>

using tornado::bundle::Node;
using tornado::bundle::Op;
using tornado::bundle::Predicate;

namespace tornado::runtime {
namespace {

/// More than any loop can finish, and far from overflow.
constexpr Wide endless = Wide(1) << 62;

Predicate inverse(Predicate predicate) {
  constexpr Predicate inverses[] = {Predicate::Ne,  Predicate::Eq,  Predicate::Sge, Predicate::Sgt,
                                    Predicate::Sle, Predicate::Slt, Predicate::Uge, Predicate::Ugt,
                                    Predicate::Ule, Predicate::Ult};
  return inverses[int(predicate)];
}

bool mayLieAnywhere(const bundle::Array &array) {
  return array.storage != bundle::Storage::Private && array.storage != bundle::Storage::Rows;
}

/// Leaves out the nodes that are only the bases of arrays.
std::vector<Index> findShapingNodes(const LoopModel &model) {
  const bundle::Kernel &kernel = model.kernel;
  std::set<Index> used;
  for (const bundle::Region &region : kernel.regions)
    used.insert(region.node);
  for (const bundle::Array &array : kernel.arrays)
    used.insert(
        {mayLieAnywhere(array) && model.nodes[array.base].isUniform() ? bundle::none : array.base,
         array.first, array.bytes});
  for (const bundle::Access &access : kernel.accesses)
    used.insert(access.offset);
  for (const bundle::Access &access : kernel.phased.localAccesses)
    used.insert(access.offset);
  for (const bundle::Link &link : kernel.links)
    used.insert(link.start);
  for (const bundle::Extent &extent : kernel.extents)
    used.insert({extent.base, extent.begin, extent.bytes});
  for (Displacement place : model.launchValues.resultPlaces)
    used.insert(place.base);
  used.insert(kernel.groups.size.begin(), kernel.groups.size.end());
  std::vector<Index> shaping;
  for (Index index = kernel.nodes.size(); index-- > 0;) {
    const Node &node = kernel.nodes[index];
    if (!used.contains(index) || node.op == Op::Constant)
      continue;
    if (model.nodes[index].isUniform())
      shaping.push_back(index);
    else
      used.insert(node.operands.begin(), node.operands.begin() + operandCount(node.op));
  }
  return shaping;
}

} // namespace

ByteRange Arguments::variableOf(const Node &node) const {
  tornado_object object{};
  if (node.op == Op::GlobalAddress)
    findGlobal(node.immediate, &object);
  else if (std::size_t(node.immediate) < objects.size())
    object = objects[node.immediate];
  return bytesOf(object.address, object.size);
}

bool Arguments::haveSizes(const std::vector<std::uint64_t> &sizes) const {
  return objects.size() >= sizes.size() &&
         std::equal(sizes.begin(), sizes.end(), objects.begin(),
                    [](std::uint64_t size, tornado_object object) {
                      return !size || size == object.size;
                    });
}

LoopModel::LoopModel(const bundle::Loop &loop)
    : loop(loop), kernel(loop.kernel), regions(kernel.regions.size()), launchValues(kernel),
      sourceHash(bundle::hash(bundle::storedTextOf(kernel))) {
  for (const Node &node : kernel.nodes) {
    NodeTraits traits{node.op == Op::Counter ? 1U << node.immediate : 0,
                      node.op == Op::Unknown || node.op == Op::Peek,
                      node.op == Op::Peek || node.op == Op::Within, node.op == Op::Peek};
    for (Index operand : std::span(node.operands).first(operandCount(node.op))) {
      traits.counters |= nodes[operand].counters;
      traits.isOpaque |= nodes[operand].isOpaque;
      traits.isEstimate |= nodes[operand].isEstimate;
      traits.peeks |= nodes[operand].peeks;
    }
    nodes.push_back(traits);
  }
  for (Index index = 1; index < regions.size(); ++index) {
    const bundle::Region &region = kernel.regions[index];
    regions[region.parent].children.push_back(index);
    regions[index].depth =
        regions[region.parent].depth + (region.kind <= bundle::Region::Kind::BoundedLoop);
    regions[index].isEstimate = regions[region.parent].isEstimate || nodes[region.node].isEstimate;
  }
  for (Index index = 0; index < kernel.accesses.size(); ++index)
    regions[kernel.accesses[index].region].accesses.push_back(index);
  shapingNodes = findShapingNodes(*this);
  firstFreeBase = shapingNodes.size();
  for (const bundle::Array &array : kernel.arrays)
    if (mayLieAnywhere(array) && nodes[array.base].isUniform() &&
        !std::ranges::count(shapingNodes, array.base))
      shapingNodes.push_back(array.base);
  hasInnerLoops = std::ranges::any_of(regions, [](auto &region) { return region.depth > 1; });
}

Evaluator::Evaluator(const LoopModel &model, const Arguments &arguments)
    : model(model), nodes(model.kernel.nodes), arguments(arguments) {
  memos[0].resize(nodes.size());
  for (tornado_object elements : arguments.objects.subspan(model.loop.objectSizes.size()))
    bounds.addContainer(bytesOf(elements.address, elements.size));
  for (const StatedExtent &extent : arguments.extents)
    bounds.addSection(extent.bytes.begin, extent.bytes);
}

void Evaluator::enableScans() {
  scans = true;
  hasAssumed = false;
  forget();
}

void Evaluator::setCounter(unsigned level, Range range) {
  if (level < box.size())
    box[level] = range;
  forget();
}

void Evaluator::composeFirstCounter(const Weights &factors) {
  weights = factors;
  forget();
}

Value Evaluator::counterAt(unsigned level) const {
  Value counter{box[level], {}, 0, {}};
  counter.strides[level] = 1;
  if (level == 0 && weights[0] != 1) {
    counter = {{}, {}, 0, weights};
    for (unsigned digit = 0; digit < box.size(); ++digit)
      counter.range = counter.range + box[digit] * weights[digit];
  }
  return counter.isConstant() ? Value::of(counter.range.low) : counter;
}

Value Evaluator::valueOf(Index index) {
  bool isUniform = model.nodes[index].isUniform();
  Memo &memo = memos[isUniform ? 0 : layer][index];
  if (isUniform ? memo.epoch != 0 : memo.epoch == epochs[layer])
    return memo.value;
  Value value = compute(index);
  if (!value.isAffine() && nodes[index].op == Op::Add)
    value = regrouped(nodes[index], value);
  // An address keeps its spacing however far it may reach, because addresses do not wrap.
  if (value.isConstant() || (nodes[index].bits < 64 &&
                             value.range.high - value.range.low >= Wide(1) << nodes[index].bits))
    value = arithmetic.interpret(value, nodes[index].bits, true);
  for (const Fact &fact : facts)
    if (fact.node == index && !isUniform)
      value = arithmetic.restrict(value, fact.range, nodes[index].bits).value_or(value);
  memo = {value, epochs[layer]};
  return value;
}

/// A guard on `left + x` also bounds `row + left + x`, although no node there is that sum.
Value Evaluator::regrouped(const Node &sum, Value value) {
  auto width = [](const Value &of) { return of.range.high - of.range.low; };
  for (auto [inner, last] : {std::pair{0, 1}, {1, 0}}) {
    const Node &first = nodes[sum.operands[inner]];
    for (std::size_t fact = 0; first.op == Op::Add && fact < facts.size(); ++fact) {
      Index bounded = facts[fact].node;
      for (auto [shared, rest] : {std::pair{0, 1}, {1, 0}}) {
        std::array<Index, 3> parts{first.operands[shared], sum.operands[last], bundle::none};
        if (nodes[bounded].op != Op::Add ||
            !std::ranges::is_permutation(parts, nodes[bounded].operands))
          continue;
        Value other = arithmetic.add(valueOf(first.operands[rest]), valueOf(bounded));
        value = width(other) < width(value) ? other : value;
      }
    }
  }
  return value;
}

std::uint64_t Evaluator::constantOf(Index node) {
  Value value = valueOf(node);
  if (!value.isConstant())
    throw Fallback(Fallback::Kind::Surprising,
                   "a counter in it would wrap round before its loop ends [tornado-trip-count]");
  return std::uint64_t(value.range.low);
}

std::optional<Range> Evaluator::tripsOf(Index index) {
  const Node &node = nodes[index];
  std::optional<Range> trips =
      node.op == Op::Trips
          ? arithmetic.trips(valueOf(node.operands[0]), valueOf(node.operands[1]),
                             valueOf(node.operands[2]), bundle::LoopTest::unpack(node.immediate),
                             nodes[node.operands[0]].bits)
          : arithmetic.interpret(valueOf(index), 64, false).range;
  if (trips && !trips->isSingle() && node.op == Op::Trips)
    if (std::optional<Wide> most = mostTripsInBlock(*this, nodes, node))
      trips = Range{std::min(trips->low, *most), std::min(trips->high, *most)};
  return trips && trips->high < endless ? trips : std::nullopt;
}

Value Evaluator::compute(Index index) {
  const Node &node = nodes[index];
  auto operand = [&](unsigned which) { return valueOf(node.operands[which]); };
  unsigned operandBits = operandCount(node.op) ? nodes[node.operands[0]].bits : 0;
  switch (node.op) {
  case Op::Constant:
    return Value::of(node.immediate);
  case Op::Unknown:
    return Value::in(Range::of(node.bits, true));
  case Op::ObjectAddress:
  case Op::GlobalAddress: {
    ByteRange variable = arguments.variableOf(node);
    if (!isEmpty(variable))
      bounds.addVariable(variable);
    return Value::of(variable.begin);
  }
  case Op::Counter:
    return counterAt(unsigned(node.immediate));
  case Op::Load:
    return load(node.operands[0], node.bits);
  case Op::Peek:
    return peek(index);
  case Op::SExt:
  case Op::ZExt:
    return arithmetic.interpret(operand(0), operandBits, node.op == Op::SExt);
  case Op::Trunc:
    return operand(0);
  case Op::Compare: {
    std::optional<bool> holds =
        arithmetic.compare(Predicate(node.immediate), operand(0), operand(1), operandBits);
    return holds ? Value::of(*holds) : Value::in({-1, 0});
  }
  case Op::Select:
    return select(node);
  case Op::Trips:
    return Value::in(tripsOf(index).value_or(Range{0, endless}));
  case Op::Within:
    hasAssumed |= !Range{0, node.immediate - 1}.contains(operand(0).range);
    return arithmetic.restrict(operand(0), {0, node.immediate - 1}, 64).value_or(operand(0));
  default:
    if (node.op < Op::FAdd)
      return arithmetic.apply(node.op, operand(0), operand(1), node.bits);
    return Value::of(applyFloating(
        node.op, node.bits, operandBits,
        arithmetic.interpret(operand(0), operandBits, node.op != Op::FFromUnsigned).range.low,
        operandCount(node.op) > 1 ? operand(1).range.low : 0));
  }
}

Value Evaluator::load(Index addressNode, unsigned bits) {
  std::uintptr_t address = constantOf(addressNode);
  ByteRange bytes{address, address + bits / 8};
  hostLoads.push_back({addressNode, bytes});
  return bounds.isInVariable(bytes) || isReadable(bytes) ? readNumber(bytes) : Value::of(0);
}

Value Evaluator::readNumber(ByteRange bytes) {
  arguments.memory->prepare(bytes);
  return Value::of(extremes(bytes, sizeOf(bytes), 8 * sizeOf(bytes)).low);
}

/// A few tables are read in step, so a number tends to follow one of the latest.
ByteRange Evaluator::notePeek(ByteRange bytes) {
  constexpr std::size_t searched = 8;
  for (ByteRange &earlier : std::span(peeked).last(std::min(peeked.size(), searched)))
    if (earlier.begin <= bytes.begin && bytes.begin <= earlier.end) {
      earlier = hull(earlier, bytes);
      return bytes;
    }
  return peeked.emplace_back(bytes);
}

Value Evaluator::peek(Index index) {
  const Node &node = nodes[index];
  Value address = valueOf(node.operands[0]);
  ByteRange wanted = bytesAt(0, address.range, node.bits / 8);
  // A load under a guard may lead nowhere. Then the loop does not use what it gives.
  hasAssumed |= address.isConstant() && !arguments.memory->isCoherent();
  if (address.isConstant())
    return bounds.readable.has(wanted) ? readNumber(notePeek(wanted)) : Value::of(0);
  auto found = scans ? scan(index) : std::nullopt;
  return Value::in(found ? found->second : Range::of(node.bits, true));
}

std::optional<std::pair<Scan, Range>> Evaluator::scan(Index peek, std::size_t fewest) {
  const Node &node = nodes[peek];
  Value address = valueOf(node.operands[0]);
  ByteRange wanted = bytesAt(0, address.range, node.bits / 8);
  Wide stride = std::max<Wide>(address.spacing(), 1);
  if (sizeOf(wanted) / stride < fewest)
    return std::nullopt;
  // The compiler puts the array first in the sum.
  Index root = node.operands[0];
  while (nodes[root].op == Op::Add)
    root = nodes[root].operands[0];
  Value base = valueOf(root);
  std::optional<ByteRange> bytes;
  if (base.isConstant())
    bytes = bounds.confine(base.range.low, wanted, isGuess(address.range));
  if (!bytes)
    return std::nullopt;
  hasAssumed |= *bytes != wanted || !arguments.memory->isCoherent();
  bytes->begin = std::uintptr_t(address.rest.low +
                                ceilDivide(Wide(bytes->begin) - address.rest.low, stride) * stride);
  auto [entry, isNew] = scanned.try_emplace({*bytes, std::size_t(stride), node.bits});
  if (std::optional<Range> earlier =
          isNew ? arguments.memory->recall(entry->first) : std::nullopt) {
    entry->second = *earlier;
  } else if (isNew && !canBeCopied(*bytes)) {
    scanned.erase(entry);
    return std::nullopt;
  } else if (isNew) {
    arguments.memory->prepare(*bytes);
    entry->second = extremes(*bytes, stride, node.bits);
  }
  return *entry;
}

std::optional<bool> Evaluator::decide(Index condition) {
  Value value = valueOf(condition);
  return value.isConstant() ? std::optional(value.range.low != 0) : std::nullopt;
}

Value Evaluator::select(const Node &node) {
  if (std::optional<bool> truth = decide(node.operands[0]))
    return valueOf(node.operands[*truth ? 1 : 2]);
  auto arm = [&](bool truth) -> std::optional<Value> {
    Index chosen = node.operands[truth ? 1 : 2];
    if (layer + 1 == layerCount || node.bits == 1)
      return arithmetic.interpret(valueOf(chosen), node.bits, true);
    memos[++layer].resize(nodes.size());
    std::optional<Value> value;
    {
      Scope scope(*this);
      forget();
      if (assume(node.operands[0], truth) != Truth::Never)
        value = arithmetic.interpret(valueOf(chosen), node.bits, true);
    }
    --layer;
    return value;
  };
  std::optional<Value> ifTrue = arm(true), ifFalse = arm(false);
  return ifTrue && ifFalse ? arithmetic.either(*ifTrue, *ifFalse)
                           : ifTrue.value_or(ifFalse.value_or(Value::of(0)));
}

Evaluator::Truth Evaluator::assume(Index condition, bool truth) {
  if (std::optional<bool> known = decide(condition))
    return *known == truth ? Truth::Always : Truth::Never;
  const Node &node = nodes[condition];
  auto [first, second, third] = node.operands;
  auto both = [&](Index a, bool aTruth, Index b) {
    Truth outcome = assume(a, aTruth);
    return outcome == Truth::Never ? outcome : std::min(outcome, assume(b, truth));
  };
  if (node.op == Op::Compare)
    return assumeComparison(truth ? Predicate(node.immediate) : inverse(Predicate(node.immediate)),
                            first, second);
  if (node.op == Op::Xor && decide(second))
    return assume(first, truth != *decide(second));
  if (node.op == (truth ? Op::And : Op::Or))
    return both(first, truth, second);
  if (node.op == Op::Select && (decide(second) == !truth || decide(third) == !truth))
    return decide(third) == !truth ? both(first, true, second) : both(first, false, third);
  if ((node.op == Op::And || node.op == Op::Or) && (decide(first) || decide(second)))
    return assume(decide(first) ? second : first, truth);
  if (node.op == Op::Select && decide(first))
    return assume(*decide(first) ? second : third, truth);
  addFact(condition, {-Wide(truth), -Wide(truth)});
  return Truth::Sometimes;
}

Evaluator::Truth Evaluator::assumeComparison(Predicate predicate, Index left, Index right) {
  unsigned bits = nodes[left].bits;
  auto signedRange = [&](Index node) {
    return arithmetic.interpret(valueOf(node), bits, true).range;
  };
  if (predicate == Predicate::Ugt || predicate == Predicate::Uge)
    return assumeComparison(predicate == Predicate::Ugt ? Predicate::Ult : Predicate::Ule, right,
                            left);
  // `(unsigned)i < n` tests both ends of a signed range.
  if (isUnsigned(predicate) && signedRange(right).low >= 0) {
    Truth outcome = assumeDifference(differenceFor(Predicate::Sge), left, bundle::none, true);
    return outcome == Truth::Never
               ? outcome
               : std::min(outcome, assumeDifference(differenceFor(predicate), left, right, true));
  }
  if (predicate != Predicate::Ne)
    return assumeDifference(differenceFor(predicate), left, right, !isUnsigned(predicate));
  Range difference = arithmetic
                         .subtract(arithmetic.interpret(valueOf(left), bits, true),
                                   arithmetic.interpret(valueOf(right), bits, true))
                         .range;
  if (difference.low != 0 && difference.high != 0)
    return Truth::Sometimes;
  return assumeDifference(differenceFor(difference.low == 0 ? Predicate::Sgt : Predicate::Slt),
                          left, right, true);
}

/// Assumes that `left - right` lies in `wanted`. `right` may be `none` for 0.
Evaluator::Truth Evaluator::assumeDifference(Range wanted, Index left, Index right, bool isSigned) {
  auto side = [&](Index node) {
    return node == bundle::none ? Value::of(0)
                                : arithmetic.interpret(valueOf(node), nodes[node].bits, isSigned);
  };
  Value difference = arithmetic.subtract(side(left), side(right));
  if (std::ranges::count(difference.strides, 0) + 1 == std::ssize(difference.strides)) {
    auto level =
        std::ranges::find_if(difference.strides, std::identity()) - difference.strides.begin();
    Wide stride = difference.strides[level];
    Range products = (wanted + difference.rest * -1) * (stride < 0 ? -1 : 1);
    Range counters = box[level] & Range{ceilDivide(products.low, magnitude(stride)),
                                        floorDivide(products.high, magnitude(stride))};
    if (counters.isEmpty())
      return Truth::Never;
    setCounter(level, counters);
    difference = arithmetic.subtract(side(left), side(right));
  }
  if (wanted.contains(difference.range) || (wanted & difference.range).isEmpty())
    return wanted.contains(difference.range) ? Truth::Always : Truth::Never;
  Range a = side(left).range, b = side(right).range;
  addFact(left, a & (b + wanted));
  if (right != bundle::none)
    addFact(right, b & (a + wanted * -1));
  return Truth::Sometimes;
}

void Evaluator::addFact(Index index, Range range) {
  if (range.isEmpty())
    return;
  const Node &node = nodes[index];
  // What holds for `x + 1`, or for `x` widened, tells about the other expressions that use `x`.
  if (node.op == Op::Add && valueOf(node.operands[1]).isConstant())
    addFact(node.operands[0], range + valueOf(node.operands[1]).range * -1);
  else if (node.op == Op::SExt || node.op == Op::ZExt)
    addFact(node.operands[0], range);
  facts.push_back({index, range});
  forget();
}

} // namespace tornado::runtime
