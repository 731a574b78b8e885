// What TORNADO_CHECK needs to know of a loop. It is stored as text in `Loop::checkData`, and read
// only when a check is on. Enumerators are stored: add them at the end.
#ifndef TORNADO_BUNDLE_CHECKDATA_H
#define TORNADO_BUNDLE_CHECKDATA_H

#include "tornado/Bundle/Bundle.h"

namespace tornado::bundle {

struct CheckData {
  /// What a stored value is.
  enum class Content : std::uint8_t {
    Integer,
    Real,
    Bits, ///< An integer that may only carry floating-point numbers.
    Last = Bits
  };

  /// The source's counter of a loop, which is `first + step * iteration`.
  struct Counter {
    /// Empty if there is no such counter.
    std::string name;
    Index first = none, step = none;
    bool isSigned = true;
  };

  struct Array {
    unsigned elementSize = 1;
    /// The glue's object that it lies in, if that is a copy of a variable.
    Index copy = none;
  };

  struct Access {
    Content content = Content::Integer;
    /// Without its folder.
    std::string file;
  };

  /// An access to a local array or to a constant table, which the kernel holds itself.
  struct OwnAccess {
    std::string array, file;
    unsigned line = 0, size = 0, elementSize = 1;
    std::uint64_t arrayBytes = 0;
    bool writes = false;
  };

  struct Result {
    Content content = Content::Integer;
    /// Whether it is a sum or a product, or may be one.
    bool accumulates = false;
    Index copy = none;
  };

  /// A read of a scratch scalar that the same iteration may not have written.
  struct EarlyRead {
    /// The places are `file:line`.
    std::string scalar, readAt, writtenAt;
    /// The field of the kernel's state that tells when it was written.
    unsigned stamp = 0;
  };

  /// For a loop that has no kernel: the conflict between iterations that the compiler proved.
  std::string conflict;
  /// OpenCL C that follows the kernel's source: a kernel `run` that reports each access. It numbers
  /// `ownAccesses` after the others.
  std::string tracer;
  /// For each of the loops whose iterations the tracer tells apart, from the marked loop inwards.
  std::vector<Counter> counters;
  /// These three follow the kernel's arrays, accesses and results.
  std::vector<Array> arrays;
  std::vector<Access> accesses;
  std::vector<Result> results;
  std::vector<OwnAccess> ownAccesses;
  std::vector<EarlyRead> earlyReads;
  /// Whether the loop has arithmetic that a device may round differently.
  bool roundsSingles = false, roundsDoubles = false;
  /// Whether a comparison or a conversion can make much of such a difference.
  bool decidesByRounded = false;
  /// Whether it uses what an `atomic` update gives.
  bool seesAtomicOrder = false;
};

std::string write(const CheckData &data);

/// Throws FormatError unless the data is whole and fits its loop.
CheckData readCheckData(const Loop &loop);

} // namespace tornado::bundle

#endif
