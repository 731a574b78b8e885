#ifndef TORNADO_RUNTIME_LIBRARIES_LIBRARYVARIANT_H
#define TORNADO_RUNTIME_LIBRARIES_LIBRARYVARIANT_H

#include "Execution/Substitute.h"
#include "Libraries/Product.h"

namespace tornado::runtime {

/// CLBlast in the place of a plan's own kernel, if its loop is a matrix product that BLAS can
/// describe. For any other plan it is never chosen.
class LibraryVariant final : public Substitute {
public:
  LibraryVariant(const Plan &plan, const Routine::Venue &venue);

  bool hasOperands() const { return isOffered; }
  void place(std::span<const Location> segments) override;
  bool isChosen(Uniforms &uniforms, bool mayBuild) override;
  bool enqueue() override;
  void timeRival(const std::function<void()> &enqueueKernel) override;
  std::string describe() const override { return "a call of " + product->family(); }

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
