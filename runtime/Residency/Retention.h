#ifndef TORNADO_RUNTIME_RESIDENCY_RETENTION_H
#define TORNADO_RUNTIME_RESIDENCY_RETENTION_H

#include "Host/FileStamp.h"
#include "Host/PageWatch.h"
#include "Residency/IntervalSet.h"

#include <map>

namespace tornado::runtime {

/// The bytes of a range that a device still has, although the host may have written them with no
/// guard. It can tell which are unchanged: whole pages are watched, and the bytes before and after
/// those are compared with a snapshot. A short range is only compared.
class Retention {
public:
  /// Null if a change could go unnoticed. The device has had no bytes of it before `since`.
  static std::unique_ptr<Retention> over(ByteRange span, FileStamp::Time since);

  const IntervalSet &bytes() const { return retained; }
  /// The host and the device agree on these bytes now, and kernels have certainly touched `used`.
  /// False if changes can no longer be told.
  bool add(const IntervalSet &agreed, const IntervalSet &used);
  /// Those within the range that the host has not changed since.
  IntervalSet unchangedIn(ByteRange range) const;
  void remove(ByteRange range) { retained.remove(range); }
  /// The same for bytes that are going to be written.
  void expectWrites(const IntervalSet &written);

  /// The heap block that the range lies in, if any.
  std::optional<ByteRange> block;
  /// Otherwise some of its bytes may be the allocator's or the runtime's, which have no guards.
  bool isOneObject = false;

private:
  struct Snapshot {
    ByteRange range;
    std::vector<std::byte> contents;
  };

  Retention() = default;
  bool findBacking(ByteRange span, FileStamp::Time since);
  ByteRange pagesAround(ByteRange range) const;

  IntervalSet retained;
  ByteRange pages;
  std::unique_ptr<PageWatch> watch;
  /// A private mapping shows changes to its file, in the pages that have not been written.
  std::optional<FileStamp> file;
  /// At least the pages that are protected.
  IntervalSet protectedPages;
  std::array<Snapshot, 2> ends;
};

/// Each write to a watched page costs a fault. So an array whose retention did not pay is left
/// alone for a while, and for longer each time.
class RetentionBackoff {
public:
  /// A retention may have been of no use, or have cost the host faults as well.
  enum class Outcome { Paid, Useless, Harmful };

  /// Counts an occasion to retain the array that starts there.
  bool allows(std::uintptr_t array);
  void note(std::uintptr_t array, Outcome outcome);

private:
  struct Record {
    unsigned failures = 0, pause = 0;
  };

  std::map<std::uintptr_t, Record> records;
};

} // namespace tornado::runtime

#endif
