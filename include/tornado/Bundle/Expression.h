// The integer expressions from which the runtime finds, at launch, a loop's trip counts, its
// kernel's arguments, and the memory that it touches.
#ifndef TORNADO_BUNDLE_EXPRESSION_H
#define TORNADO_BUNDLE_EXPRESSION_H

#include <array>
#include <compare>
#include <cstdint>

namespace tornado::bundle {

using Index = std::uint32_t;
constexpr Index none = ~Index(0);

enum class Op : std::uint8_t {
  Constant,      ///< `immediate`.
  Unknown,       ///< Any value. `immediate` keeps such nodes apart.
  ObjectAddress, ///< The address of the glue's object number `immediate`.
  GlobalAddress, ///< The address of the unit's global number `immediate`.
  Counter,       ///< 0, 1, 2... in the loop at nesting level `immediate`.
  Load,          ///< What the host holds at an address. The loop must not change it.
  Peek,          ///< What the kernel will load from an address. The kernel checks what follows.
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  Shl,
  LShr,
  AShr,
  And,
  Or,
  Xor,
  SMin,
  SMax,
  UMin,
  UMax,
  SExt,
  ZExt,
  Trunc,
  Compare, ///< `immediate` is a Predicate.
  Select,
  Trips,  ///< Of a loop with this start, bound and step. `immediate` is a packed LoopTest.
  Within, ///< An index into an array type of `immediate` elements. The kernel checks it.
  // Floating-point values are their bits, and these take only operands that the loop keeps fixed.
  FAdd,
  FSub,
  FMul,
  FDiv,
  FSqrt,
  FFloor,
  FCeil,
  FResize,
  FFromSigned,
  FFromUnsigned,
  FToInteger,
  Last = FToInteger
};

enum class Predicate : std::uint8_t { Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge, Last = Uge };

/// How a loop compares its counter, which may be narrower than the comparison, with its bound.
struct LoopTest {
  Predicate predicate = Predicate::Slt;
  unsigned counterBits = 64;
  bool counterIsSigned = true;

  std::int64_t pack() const {
    return static_cast<int>(predicate) | counterBits << 8 | unsigned(counterIsSigned) << 16;
  }
  static LoopTest unpack(std::int64_t packed) {
    return {static_cast<Predicate>(packed & 0xff), unsigned(packed >> 8 & 0xff),
            (packed >> 16 & 1) != 0};
  }
};

/// Operands come before the nodes that use them. Arithmetic wraps at `bits`.
struct Node {
  Op op = Op::Unknown;
  std::uint8_t bits = 64;
  std::array<Index, 3> operands{none, none, none};
  std::int64_t immediate = 0;

  auto operator<=>(const Node &) const = default;
};

constexpr unsigned operandCount(Op op) {
  switch (op) {
  case Op::Constant:
  case Op::Unknown:
  case Op::ObjectAddress:
  case Op::GlobalAddress:
  case Op::Counter:
    return 0;
  case Op::Load:
  case Op::Peek:
  case Op::SExt:
  case Op::ZExt:
  case Op::Trunc:
  case Op::Within:
    return 1;
  case Op::Select:
  case Op::Trips:
    return 3;
  default:
    return op >= Op::FSqrt ? 1 : 2;
  }
}

/// Counters are followed exactly to this depth. Deeper ones are unknown values.
constexpr unsigned maxLoopDepth = 8;

} // namespace tornado::bundle

#endif
