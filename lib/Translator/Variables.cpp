#include "Variables.h"

namespace tornado {
namespace {

using bundle::Index;
using bundle::Op;

class VariableFinder {
public:
  explicit VariableFinder(const std::vector<bundle::Node> &nodes) : nodes(nodes) {}

  void add(Index root, const std::vector<NamedData> &named) {
    for (const NamedData &data : named) {
      Index node = addressIn(data.isIndirect ? pointerAt(root) : root, data.offset);
      if (data.holding == bundle::Holding::Pointer)
        node = pointerAt(node);
      if (node != bundle::none)
        found.push_back({data.name, data.holding, data.type, node});
    }
  }

  std::vector<bundle::Variable> found;

private:
  template <class Predicate> Index find(Predicate accepts) const {
    auto match = std::ranges::find_if(nodes, accepts);
    return match == nodes.end() ? bundle::none : Index(match - nodes.begin());
  }

  Index pointerAt(Index address) const {
    return find([&](const bundle::Node &node) {
      return node.op == Op::Load && node.bits == 64 && node.operands[0] == address;
    });
  }

  Index addressIn(Index base, std::int64_t offset) const {
    if (offset == 0)
      return base;
    return find([&](const bundle::Node &node) {
      return node.op == Op::Add && node.operands[0] == base &&
             nodes[node.operands[1]].op == Op::Constant &&
             nodes[node.operands[1]].immediate == offset;
    });
  }

  const std::vector<bundle::Node> &nodes;
};

} // namespace

std::vector<bundle::Variable> findVariables(const bundle::Kernel &kernel, const Instance &instance,
                                            const std::vector<Global> &globals) {
  VariableFinder finder(kernel.nodes);
  for (Index index = 0; index < kernel.nodes.size(); ++index)
    if (const bundle::Node &node = kernel.nodes[index]; node.op == Op::ObjectAddress)
      finder.add(index, instance.namedData.at(node.immediate));
    else if (node.op == Op::GlobalAddress)
      finder.add(index, globals.at(node.immediate).namedData);
  return std::move(finder.found);
}

} // namespace tornado
