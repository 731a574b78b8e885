#include "Placement/Shortcut.h"

#include "Host/Mappings.h"

#include <bit>

using tornado::bundle::Op;

namespace tornado::runtime {
namespace {

/// Whether an expression has the operation, not counting the addresses of its loads.
bool involves(const std::vector<bundle::Node> &nodes, Index index, Op op) {
  const bundle::Node &node = nodes[index];
  return node.op == op ||
         (node.op != Op::Load &&
          std::ranges::any_of(std::span(node.operands).first(operandCount(node.op)),
                              [&](Index operand) { return involves(nodes, operand, op); }));
}

} // namespace

void Shortcut::remember(const Sizer &sizer, Uniforms &uniforms, std::size_t certainLoads,
                        std::span<const tornado_object> objects) {
  // Placement itself tells sizes apart only by their binary magnitudes.
  constexpr double likeSize = 1.5;
  const std::uint64_t leeway = sizer.leeway(
      uniforms, std::max(Size::plainlyTinyCycles, likeSize * sizer.measure(uniforms).cycles));
  const std::vector<bundle::Node> &nodes = sizer.model.kernel.nodes;
  isSet = false;
  premiseCount = 0;
  for (auto [node, bytes] : uniforms.loads) {
    auto owner = std::ranges::find_if(objects, [bytes](tornado_object object) {
      return contains(bytesOf(object.address, object.size), bytes);
    });
    Index address = nodes[node].operands[0];
    Premise premise{bundle::none, unsigned(sizeOf(bytes)), bytes.begin};
    bool followsObject = involves(nodes, address, Op::ObjectAddress),
         followsPointer = involves(nodes, address, Op::Load);
    if (followsObject && !followsPointer && owner != objects.end()) {
      premise.object = owner - objects.begin();
      premise.offset -= reinterpret_cast<std::uintptr_t>(owner->address);
    } else if (followsObject || (followsPointer && premiseCount >= certainLoads)) {
      return;
    }
    if (premiseCount == premises.size() || !std::has_single_bit(premise.size) ||
        premise.size > sizeof premise.least || !uniforms.exists(bytes))
      return;
    std::uint64_t bits = bitsAt(bytes.begin, premise.size), own = sizer.mayVary(node) ? leeway : 0;
    premise.least = bits - std::min(bits, own);
    premise.width = bits - premise.least + own;
    premises[premiseCount++] = premise;
  }
  objectCount = objects.size();
  isSet = true;
}

} // namespace tornado::runtime
