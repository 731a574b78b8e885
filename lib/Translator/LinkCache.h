// Keeps the guards and kernels that the last link of a program has made, for the next.
#ifndef TORNADO_LIB_TRANSLATOR_LINKCACHE_H
#define TORNADO_LIB_TRANSLATOR_LINKCACHE_H

#include "tornado/Bundle/Bundle.h"

#include <map>
#include <optional>

namespace tornado {

/// Calls `change` for each node's number of a global.
template <class Change> void renumberGlobals(bundle::Bundle &bundle, Change change) {
  auto renumber = [&](std::vector<bundle::Node> &nodes) {
    for (bundle::Node &node : nodes)
      if (node.op == bundle::Op::GlobalAddress)
        node.immediate = change(node.immediate);
  };
  for (bundle::Loop &loop : bundle.loops)
    renumber(loop.kernel.nodes);
  for (bundle::GuardedFunction &function : bundle.functions)
    for (bundle::Guard &guard : function.guards)
      renumber(guard.nodes);
}

/// A cache that cannot be read or written only costs time.
class LinkCache {
public:
  /// `globals` has the names of this link's globals, whose numbers differ from link to link.
  LinkCache(const std::string &program, std::vector<std::string> globals);

  /// `inputs` must tell all that the result depends on.
  std::optional<bundle::Bundle> find(const std::string &inputs);
  void add(const std::string &inputs, bundle::Bundle result);
  /// Keeps only what has been found or added.
  void save() const;

  struct Entry {
    std::string key, result;
    /// The result's nodes refer to this list.
    std::vector<std::string> globals;
  };

private:
  std::string folder, path, translator;
  std::vector<std::string> globals;
  std::map<std::string, Entry> earlier;
  std::vector<Entry> used;
};

} // namespace tornado

#endif
