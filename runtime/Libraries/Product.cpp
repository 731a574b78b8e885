#include "Libraries/Product.h"

#include "Device/OpenCl.h"
#include "Libraries/SharedLibrary.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"

#include <bit>
#include <set>

namespace tornado::runtime {
namespace {

// CLBlast's C interface is spelled out here, so that Tornado builds without it.
enum Order : unsigned { RowMajor = 101, ColumnMajor };
enum Transposition : unsigned { Plain = 111, Transposed, Adjoint };
template <class Number>
using Gemm = int(Order, Transposition, Transposition, size_t, size_t, size_t, Number, void *,
                 size_t, size_t, void *, size_t, size_t, Number, void *, size_t, size_t, void **,
                 void **);
template <class Number>
using Gemv = int(Order, Transposition, size_t, size_t, Number, void *, size_t, size_t, void *,
                 size_t, size_t, Number, void *, size_t, size_t, void **, void **);

const SharedLibrary &clblast() {
  static constinit Lazy<SharedLibrary> library;
  return library.get([] { return SharedLibrary("libclblast.so.1", "CLBlastClearCache"); });
}

/// CLBlast does not say when it builds. It may for each kind of call that is new to a device.
bool isNewKind(const DeviceInfo &device, const std::string &kind) {
  using Kinds = std::set<std::pair<unsigned, std::string>>;
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<Kinds> seen;
  std::lock_guard lock(mutex);
  return seen.get([] { return Kinds(); }).emplace(device.index, kind).second;
}

Layout layoutOf(Element element, std::size_t rows, std::size_t columns, Product::Matrix matrix) {
  if (!matrix.isRowMajor)
    std::swap(rows, columns);
  return {element, {{{columns, 1}, {rows, matrix.lead}}}};
}

} // namespace

Product::Product(Element element, Sizes sizes, const std::array<Matrix, 3> &matrices, Scalar alpha,
                 Scalar beta)
    : element(element), sizes(sizes), matrices(matrices),
      layouts{layoutOf(element, sizes.rows, sizes.steps, matrices[0]),
              layoutOf(element, sizes.steps, sizes.columns, matrices[1]),
              layoutOf(element, sizes.rows, sizes.columns, matrices[2])},
      alpha(alpha), beta(beta) {}

bool Product::hasValidLeads() const {
  return std::ranges::all_of(layouts, [](const Layout &layout) {
    return layout.axes[1].stride >= std::max<std::size_t>(1, layout.axes[0].count);
  });
}

bool Product::isWithVector() const {
  return sizes.columns == 1 && matrices[1].isRowMajor && matrices[2].isRowMajor;
}

double Product::operations() const {
  return (isComplex(element) ? 8 : 2) * double(sizes.rows) * double(sizes.columns) *
         double(sizes.steps);
}

std::string Product::family() const {
  return std::string("CLBlast") + "SDCZ"[unsigned(element)] + (isWithVector() ? "gemv" : "gemm");
}

std::string Product::shape() const {
  std::string text;
  for (Matrix matrix : matrices)
    text += matrix.isRowMajor ? 'r' : 'c';
  for (std::size_t size : {sizes.rows, sizes.columns, sizes.steps})
    text += '-' + std::to_string(std::bit_floor(size));
  return text;
}

void Product::checkSizes() const {
  // The host's library then reads neither factor, so their NaNs do not spread.
  if (alpha == Scalar{} || sizes.steps == 0)
    throw Fallback(Fallback::Kind::Failure, "it only scales its result");
  for (const Layout &layout : layouts)
    if (layout.reach() > INT32_MAX / 2)
      throw Fallback(Fallback::Kind::Expected,
                     "a matrix has too many elements for CLBlast [tornado-too-large]");
}

void Product::prepare(const Venue &) const { clblast().require(); }

template <class Number>
int Product::call(const NativeHandles &handles, std::span<const std::size_t> offsets,
                  Number alphaValue, Number betaValue) const {
  const auto &[a, b, c] = matrices;
  const std::vector<void *> &buffers = handles.buffers;
  void *queue = handles.queue;
  if (isWithVector()) {
    // Only a transposed matrix can be conjugated.
    auto [rows, columns] =
        a.isConjugated ? std::pair(sizes.steps, sizes.rows) : std::pair(sizes.rows, sizes.steps);
    return clblast().find<Gemv<Number>>(family())(
        a.isRowMajor != a.isConjugated ? RowMajor : ColumnMajor, a.isConjugated ? Adjoint : Plain,
        rows, columns, alphaValue, buffers[0], offsets[0], a.lead, buffers[1], offsets[1], b.lead,
        betaValue, buffers[2], offsets[2], c.lead, &queue, nullptr);
  }
  auto transposition = [&](Matrix factor) {
    return factor.isRowMajor == matrices[2].isRowMajor ? Plain
           : factor.isConjugated                       ? Adjoint
                                                       : Transposed;
  };
  return clblast().find<Gemm<Number>>(family())(
      c.isRowMajor ? RowMajor : ColumnMajor, transposition(a), transposition(b), sizes.rows,
      sizes.columns, sizes.steps, alphaValue, buffers[0], offsets[0], a.lead, buffers[1],
      offsets[1], b.lead, betaValue, buffers[2], offsets[2], c.lead, &queue, nullptr);
}

int Product::call(const NativeHandles &handles, std::span<const std::size_t> offsets) const {
  auto floats = [](Scalar value) { return cl_float2{{float(value[0]), float(value[1])}}; };
  auto doubles = [](Scalar value) { return cl_double2{{value[0], value[1]}}; };
  switch (element) {
  case Element::Float:
    return call(handles, offsets, float(alpha[0]), float(beta[0]));
  case Element::Double:
    return call(handles, offsets, alpha[0], beta[0]);
  case Element::ComplexFloat:
    return call(handles, offsets, floats(alpha), floats(beta));
  case Element::ComplexDouble:
    break;
  }
  return call(handles, offsets, doubles(alpha), doubles(beta));
}

bool Product::enqueue(const Venue &venue, std::span<const Placed> places) const {
  std::array<const Buffer *, 3> buffers{};
  std::array<std::size_t, 3> offsets{};
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    buffers[index] = places[index].buffer;
    offsets[index] = places[index].offset / sizeOf(element);
    if (places[index].offset % sizeOf(element) || offsets[index] > INT32_MAX / 2)
      throw Fallback(Fallback::Kind::Expected,
                     "CLBlast cannot address a matrix where it lies [tornado-device]");
  }
  // Some of CLBlast's kernels multiply what was there by 0, and would keep a NaN.
  if (!readsResult())
    clearElements(venue.queue, places[2], layouts[2], venue.account);

  bool mayBuild = isNewKind(venue.device, family() + shape());
  venue.queue.lend(buffers, mayBuild, venue.account, [&](const NativeHandles &handles) {
    // Only its last kernel writes to C, so a failure leaves that alone.
    if (int status = call(handles, offsets))
      throw Fallback(Fallback::Kind::Surprising, family() + " failed with status " +
                                                     std::to_string(status) + " [tornado-device]");
  });
  return !mayBuild;
}

} // namespace tornado::runtime
