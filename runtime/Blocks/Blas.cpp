// Reads the arguments of CBLAS.
#include "Blocks/Call.h"
#include "Libraries/Product.h"

#include <cstring>

namespace tornado::runtime {
namespace {

enum : int {
  CblasRowMajor = 101,
  CblasColumnMajor,
  CblasPlain = 111,
  CblasTransposed,
  CblasAdjoint
};

constexpr const char *unusualArguments = "it has an argument that is unusual or wrong";

class BlasCall {
public:
  BlasCall(tornado_call &wrapper, const tornado_blas &blas)
      : call(wrapper), blas(blas), element(Element(std::string_view("sdcz").find(blas.type))),
        isRowMajor(int(blas.order) == CblasRowMajor),
        isUsual(isRowMajor || int(blas.order) == CblasColumnMajor) {}

  int gemm() {
    return run({sizeIn(blas.m), sizeIn(blas.n), sizeIn(blas.k)},
               {matrixOf(blas.a), matrixOf(blas.b), {sizeIn(blas.c.lead), isRowMajor}},
               {"A", "B", "C"});
  }

  int gemv() {
    std::size_t rows = sizeIn(blas.m), steps = sizeIn(blas.n);
    if (int(blas.a.transposition) != CblasPlain)
      std::swap(rows, steps);
    return run({rows, 1, steps}, {matrixOf(blas.a), {sizeIn(blas.b.lead)}, {sizeIn(blas.c.lead)}},
               {"A", "x", "y"});
  }

private:
  /// The upper half is rubbish if CBLAS's integers are narrow. If they are wide, it is 0 unless it
  /// makes a size that memory could hold.
  std::size_t sizeIn(long word) {
    constexpr long beyondAnyMemory = 1L << 40;
    isUsual &= int(word) >= 0 && (word <= INT32_MAX || word >= beyondAnyMemory);
    return std::size_t(std::max(0, int(word)));
  }

  Product::Matrix matrixOf(const tornado_blas_matrix &matrix) {
    int transposition = int(matrix.transposition);
    isUsual &= transposition >= CblasPlain && transposition <= CblasAdjoint;
    return {sizeIn(matrix.lead), isRowMajor == (transposition == CblasPlain),
            isComplex(element) && transposition == CblasAdjoint};
  }

  Product::Scalar scalarAt(const void *address) {
    call.fetch(address, sizeOf(element));
    Product::Scalar wide{};
    std::array<float, 2> narrow{};
    std::memcpy(isDouble(element) ? static_cast<void *>(&wide) : &narrow, address, sizeOf(element));
    return isDouble(element) ? wide : Product::Scalar{narrow[0], narrow[1]};
  }

  int run(Product::Sizes sizes, const std::array<Product::Matrix, 3> &matrices,
          const std::array<const char *, 3> &names) {
    if (!isUsual || !blas.alpha || !blas.beta)
      return call.decline(unusualArguments);
    Product product(element, sizes, matrices, scalarAt(blas.alpha), scalarAt(blas.beta));
    if (!product.hasValidLeads())
      return call.decline(unusualArguments);
    std::array<Argument, 3> arguments{
        {{names[0], blas.a.address}, {names[1], blas.b.address}, {names[2], blas.c.address}}};
    return call.run(product, arguments, {});
  }

  LibraryCall call;
  const tornado_blas &blas;
  Element element;
  bool isRowMajor, isUsual;
};

} // namespace
} // namespace tornado::runtime

using namespace tornado::runtime;

int tornado_begin_gemm(tornado_call *call, const tornado_blas *gemm) {
  return shielded([&] { return BlasCall(*call, *gemm).gemm(); });
}

int tornado_begin_gemv(tornado_call *call, const tornado_blas *gemv) {
  return shielded([&] { return BlasCall(*call, *gemv).gemv(); });
}
