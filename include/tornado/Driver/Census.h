#ifndef TORNADO_DRIVER_CENSUS_H
#define TORNADO_DRIVER_CENSUS_H

#include "tornado/Driver/Constructs.h"
#include "tornado/Driver/WrapperOptions.h"

namespace tornado::driver {

/// Which of a source's constructs the options take, and what to say of the others.
class Census {
public:
  Census() = default;
  Census(std::string_view preprocessed, const WrapperOptions &options);

  bool takesLoops() const { return !taken.empty(); }
  unsigned loopsPassedOver() const;

  /// Lines for standard error, about misspelt pragmas and what is passed over.
  std::string notices(bool showsWarnings) const;
  /// The end of the report for a source that gets no kernels. Empty without a report.
  std::string countWithoutKernels(const std::string &source) const;

  /// Code for the end of a source that could not be translated. It tells the runtime of its loops,
  /// which then count as fallbacks.
  std::string lostLoopsCode(const std::string &reason, bool isCxx) const;

private:
  WrapperOptions options;
  std::vector<Construct> taken, passedOver, misspelt;
};

} // namespace tornado::driver

#endif
