#include "Checks/CheckedRun.h"

#include "Execution/Execution.h"
#include "Host/Mappings.h"

using tornado::bundle::Op;

namespace tornado::runtime {
namespace {

constexpr std::size_t widestScalar = 8;

bool holdsByte(ByteRange range, std::uintptr_t address) {
  return range.begin <= address && address < range.end;
}

bool namesVariable(const bundle::Node &node) {
  return node.op == Op::ObjectAddress || node.op == Op::GlobalAddress;
}

} // namespace

CheckedRun::CheckedRun(const CheckedLoop &loop, const Arguments &arguments,
                       const tornado_life *lives)
    : loop(loop), kernel(loop.model.kernel), title(describe(loop.traced)),
      evaluator(loop.model, arguments), footprint(loop.model, evaluator),
      demands(footprint, {.largestBuffer = UINT64_MAX}), arguments(arguments), lives(lives) {
  uniforms.start(kernel.nodes, arguments);
  for (const bundle::Extent &extent : kernel.extents) {
    Range bytes{0, std::max<std::int64_t>(uniforms.valueOf(extent.bytes), 0)};
    ByteRange &section = sections[extent.base];
    section = hull(section, bytesAt(uniforms.valueOf(extent.begin), bytes, 0));
  }
}

/// Goes by how the loop comes by the pointer, since another with the same value may reach further.
std::optional<Object> CheckedRun::declaredObject(Index array, std::uintptr_t base) const {
  Index pointer = kernel.arrays[array].base;
  if (auto section = sections.find(pointer); section != sections.end())
    return Object{section->second, "the section that its clause gives"};

  const bundle::Node &node = kernel.nodes[pointer];
  if (namesVariable(node)) {
    ByteRange variable = arguments.variableOf(node);
    const ArrayUse &use = footprint.arrays[array];
    // A reference to the first element is no word on its array.
    if (sizeOf(variable) > loop.data.arrays[array].elementSize ||
        (!use.needsCheck && contains(variable, use.bytes)))
      return Object{variable, "its variable"};
  }

  if (node.op != Op::Load)
    return std::nullopt;
  const bundle::Node &holder = kernel.nodes[node.operands[0]];
  if (namesVariable(holder) && sizeOf(arguments.variableOf(holder)) <= widestScalar)
    return std::nullopt;
  ByteRange elements;
  for (tornado_object container : arguments.objects.subspan(loop.traced.objectSizes.size()))
    if (ByteRange bytes = bytesOf(container.address, container.size); bytes.begin == base)
      elements = hull(elements, bytes);
  return isEmpty(elements) ? std::nullopt : std::optional(Object{elements, "its container"});
}

std::optional<Object> CheckedRun::objectAt(std::uintptr_t address) const {
  if (std::optional<ByteRange> block = heapBlockAt(address))
    return Object{*block, "its heap block"};
  if (std::optional<ByteRange> variable = staticObjectAt(address))
    return Object{*variable, "its variable"};
  for (const tornado_life *life = lives; life; life = life->previous)
    if (ByteRange variable = bytesOf(life->variable.address, life->variable.size);
        holdsByte(variable, address))
      return Object{variable, "its variable"};
  return std::nullopt;
}

std::optional<Object> CheckedRun::objectOf(Index array, std::uintptr_t base, ByteRange used) const {
  if (kernel.arrays[array].storage == bundle::Storage::Private)
    return base ? std::optional(Object{used, "its private section"})
                : std::optional(Object{used, "its variable"});
  if (std::optional<Object> declared = declaredObject(array, base))
    return declared;
  if (isEmpty(used))
    return objectAt(base);

  // A pointer may lie outside its array, as one for subscripts from 1 does. If the subscripts do
  // not tell, it may then seem to lead to the last element of the array before.
  std::optional<Object> object = objectAt(std::clamp(base, used.begin, used.end - 1));
  bool mayBeNeighbour = object && footprint.arrays[array].needsCheck && used.begin == base &&
                        base > object->bytes.begin && object->bytes.end - base <= widestScalar;
  return mayBeNeighbour ? std::nullopt : object;
}

std::uintptr_t CheckedRun::baseFor(Index array, std::uintptr_t address) const {
  const ArrayUse &use = footprint.arrays[array];
  auto later = use.rows.upper_bound(address);
  if (later != use.rows.begin() && holdsByte(std::prev(later)->second.bytes, address))
    return std::prev(later)->first;
  return later != use.rows.end() && holdsByte(later->second.bytes, address) ? later->first
                                                                            : use.base;
}

std::string CheckedRun::elementAt(Index array, std::uintptr_t address) const {
  return loop.elementAt(array, std::int64_t(address - baseFor(array, address)));
}

std::optional<std::uintptr_t> CheckedRun::startOf(Index access, std::uintptr_t byte) const {
  const bundle::Access &described = kernel.accesses[access];
  const ArrayUse &use = footprint.arrays[described.array];
  const Shape &shape = footprint.shapes[access];
  std::uintptr_t base = baseFor(described.array, byte);
  if (use.rows.empty() ? !holdsByte(use.needsCheck ? use.bytes : shape.bytes, byte) : !base)
    return std::nullopt;

  Wide offset = std::int64_t(byte - base) - shape.offset.rest.low, spacing = shape.offset.spacing();
  if (spacing == 0)
    return offset >= 0 && offset < described.size ? std::optional(std::uintptr_t(byte - offset))
                                                  : std::nullopt;
  if (spacing < described.size)
    return byte - (byte - base) % described.size;
  Wide within = offset - floorDivide(offset, spacing) * spacing;
  return within < described.size ? std::optional(std::uintptr_t(byte - within)) : std::nullopt;
}

std::string CheckedRun::iterationName(std::uint64_t stamp) {
  // A larger counter is a pointer, whose value would tell nothing.
  constexpr Wide largestShown = UINT32_MAX;
  std::string text;
  std::uint64_t rest = stamp - 1;
  for (std::size_t level = loop.data.counters.size(); level-- > 0;) {
    const bundle::CheckData::Counter &counter = loop.data.counters[level];
    auto count = std::uint64_t(footprint.trips[kernel.nest[level]]->high);
    std::uint64_t number = std::exchange(rest, rest / count) % count;
    std::string part = std::to_string(number);
    if (!counter.name.empty() && !counter.name.starts_with("__")) {
      Wide value = uniforms.valueOf(counter.first) + Wide(uniforms.valueOf(counter.step)) * number;
      if (!counter.isSigned)
        value &= (Wide(1) << kernel.nodes[counter.first].bits) - 1;
      if (magnitude(value) <= largestShown)
        part = counter.name + '=' + std::to_string(std::int64_t(value));
    }
    text.insert(0, text.empty() ? part : part + ',');
  }
  return "iteration " + text;
}

} // namespace tornado::runtime
