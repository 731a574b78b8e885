// How far rounding may take a device's number from the host's.
#ifndef TORNADO_RUNTIME_CHECKS_TOLERANCE_H
#define TORNADO_RUNTIME_CHECKS_TOLERANCE_H

namespace tornado::runtime {

/// From the mildest to the gravest.
enum class Difference {
  Rounding,
  LongSum,      ///< A sum has so many terms that its sequential value may have no right digit.
  Cancellation, ///< Large for the result, but not for the numbers that went into it.
  Decision,     ///< Rounding may have tipped a comparison.
  OtherWriter,  ///< Something other than the loop may have changed the host's bytes.
  AtomicOrder,
  Error,
};

struct Tolerance {
  Difference judge(double host, double device) const;

  /// Of the coarsest type that the loop computes in, or 0 if it rounds nothing.
  double epsilon = 0;
  /// The least normal number of that type. Devices may take smaller ones for 0.
  double tiny = 0;
  /// How many terms may have been added up, in another order than on the host.
  double terms = 1;
  /// The greatest magnitudes in the result's own array, and among the loop's inputs.
  double resultScale = 0, inputScale = 0;
};

} // namespace tornado::runtime

#endif
