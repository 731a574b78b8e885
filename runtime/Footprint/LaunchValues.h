// A launch that takes a matrix or a large structure loads dozens of neighbouring numbers. Looking
// for their memory once, and not for each, takes most of the cost out of such a launch.
#ifndef TORNADO_RUNTIME_FOOTPRINT_LAUNCHVALUES_H
#define TORNADO_RUNTIME_FOOTPRINT_LAUNCHVALUES_H

#include "tornado/Bundle/Bundle.h"

namespace tornado::runtime {

/// A node's value as that of another, plus a constant.
struct Displacement {
  bundle::Index base;
  std::int64_t offset;
};

/// Loads that leave no gap between them.
struct FieldRun {
  struct Field {
    bundle::Index node;
    /// From the start of the run.
    unsigned offset;
    unsigned bits;
  };

  Displacement start;
  unsigned bytes;
  std::vector<Field> fields;
};

/// All that a launch takes from the host, in the form that is quickest to evaluate.
struct LaunchValues {
  explicit LaunchValues(const bundle::Kernel &kernel);

  std::vector<FieldRun> runs;
  /// The parameters and results that are nodes, but in no run.
  std::vector<bundle::Index> singles;
  /// For each result.
  std::vector<Displacement> resultPlaces;
};

} // namespace tornado::runtime

#endif
