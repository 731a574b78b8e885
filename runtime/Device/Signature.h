#ifndef TORNADO_RUNTIME_DEVICE_SIGNATURE_H
#define TORNADO_RUNTIME_DEVICE_SIGNATURE_H

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tornado::runtime {

/// What a driver tells of a kernel.
struct Signature {
  enum class Space { Private, Global, Constant, Local };
  struct Parameter {
    /// The type has no qualifiers, as in "float4*".
    std::string name, type;
    Space space = Space::Private;
    bool isConst = false;
  };

  std::vector<Parameter> parameters;
  /// Of a binary, some drivers know only how many parameters there are.
  bool isDescribed = true;
  /// Zeros if any will do.
  std::array<std::size_t, 3> requiredGroup{};
  /// For the arrays that it declares itself.
  std::uint64_t localBytes = 0;
};

} // namespace tornado::runtime

#endif
