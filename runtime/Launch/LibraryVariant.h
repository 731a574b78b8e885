#ifndef TORNADO_RUNTIME_LAUNCH_LIBRARYVARIANT_H
#define TORNADO_RUNTIME_LAUNCH_LIBRARYVARIANT_H

#include "Launch/KernelCall.h"
#include "Libraries/Product.h"

namespace tornado::runtime {

/// CLBlast in the place of a plan's own kernel, if its loop is a matrix product that BLAS can
/// describe. For any other plan it is never chosen.
class LibraryVariant {
public:
  LibraryVariant(const Plan &plan, const Routine::Venue &venue);

  bool hasOperands() const { return isOffered; }
  void place(std::span<const Location> segments);
  /// For one run, whose scalars may rule the library out.
  bool isChosen(Uniforms &uniforms, bool mayBuild);
  /// False if the library fails, and then the plan's kernel has to run. Throws DeviceError.
  bool enqueue();
  std::string describe() const { return "a call of " + product->family(); }

  /// Queues the plan's own kernel, and times it if the library could have run instead.
  template <class Enqueue> void timeRival(Enqueue enqueueKernel) {
    bool isTimed = product && startTiming();
    enqueueKernel();
    if (isTimed)
      finishTiming();
  }

private:
  /// One of A, B and C.
  struct Operand {
    std::uintptr_t address = 0;
    Product::Matrix matrix;
  };

  /// `levels` are the loops along its rows and its columns.
  std::optional<Operand> operandOf(Index access, std::array<unsigned, 2> levels,
                                   std::array<std::size_t, 2> counts) const;
  bool findOperands();
  bool wins();
  bool startTiming();
  void finishTiming();

  const Plan &plan;
  Routine::Venue venue;
  Element element = Element::Float;
  Product::Sizes sizes;
  std::array<Operand, 3> operands;
  std::array<Placed, 3> places;
  bool isOffered = false;
  /// Empty if the library is forced.
  std::string contest;
  /// Of the present run, if the library could do it.
  std::optional<Product> product;
  double timedFrom = 0;
};

} // namespace tornado::runtime

#endif
