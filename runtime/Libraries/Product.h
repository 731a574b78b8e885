// Products of matrices, through CLBlast.
#ifndef TORNADO_RUNTIME_LIBRARIES_PRODUCT_H
#define TORNADO_RUNTIME_LIBRARIES_PRODUCT_H

#include "Libraries/Routine.h"

namespace tornado::runtime {

/// `C = alpha * A * B + beta * C`. If `beta` is 0, C is not read.
class Product final : public Routine {
public:
  /// A real part and an imaginary one.
  using Scalar = std::array<double, 2>;

  /// A matrix as the product sees it, after any transposition. In elements, one of the strides is 1
  /// and the other is the leading dimension.
  struct Matrix {
    std::size_t lead = 0;
    bool isRowMajor = true, isConjugated = false;
  };

  struct Sizes {
    std::size_t rows = 0, columns = 0, steps = 0;
  };

  /// A factor that is conjugated must not be in the same order as C. With one column, B and C are
  /// row-major vectors, whose leading dimensions are their increments, and A may be in any order.
  Product(Element element, Sizes sizes, const std::array<Matrix, 3> &matrices, Scalar alpha,
          Scalar beta);

  /// Whether each leading dimension spans its row or column.
  bool hasValidLeads() const;

  std::span<const Layout> operands() const override { return layouts; }
  bool readsResult() const override { return beta != Scalar{}; }
  double operations() const override;
  std::string family() const override;
  std::string shape() const override;
  void checkSizes() const override;
  void prepare(const Venue &venue) const override;
  bool enqueue(const Venue &venue, std::span<const Placed> places) const override;

private:
  bool isWithVector() const;
  template <class Number>
  int call(const NativeHandles &handles, std::span<const std::size_t> offsets, Number alphaValue,
           Number betaValue) const;
  int call(const NativeHandles &handles, std::span<const std::size_t> offsets) const;

  Element element;
  Sizes sizes;
  std::array<Matrix, 3> matrices;
  std::array<Layout, 3> layouts;
  Scalar alpha, beta;
};

} // namespace tornado::runtime

#endif
