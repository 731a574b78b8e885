// Discrete Fourier transforms, through clFFT.
#ifndef TORNADO_RUNTIME_LIBRARIES_TRANSFORM_H
#define TORNADO_RUNTIME_LIBRARIES_TRANSFORM_H

#include "Libraries/Routine.h"

namespace tornado::runtime {

/// Complex and unscaled, along the first three axes of its layouts. The fourth is a batch. The
/// input and the output may overlap.
class Transform final : public Routine {
public:
  /// `sign` is that of the exponent.
  Transform(const Layout &input, const Layout &output, int sign)
      : layouts{input, output}, sign(sign) {}

  std::span<const Layout> operands() const override { return layouts; }
  bool readsResult() const override { return false; }
  double operations() const override;
  std::string family() const override;
  std::string shape() const override;
  void checkSizes() const override;
  void prepare(const Venue &venue) const override;
  bool enqueue(const Venue &venue, std::span<const Placed> places) const override;

private:
  /// Of packed elements at the start of the buffer, in place.
  void run(const Venue &venue, const Buffer &buffer, int direction, bool mayBuild) const;
  bool givesKnownAnswer(const Venue &venue) const;

  std::array<Layout, 2> layouts;
  int sign;
};

} // namespace tornado::runtime

#endif
