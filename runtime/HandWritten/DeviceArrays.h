// Gives hand-written code its arrays. Unlike a generated kernel it takes no offsets, so each buffer
// has to start where its pointer does.
#ifndef TORNADO_RUNTIME_HANDWRITTEN_DEVICEARRAYS_H
#define TORNADO_RUNTIME_HANDWRITTEN_DEVICEARRAYS_H

#include "Residency/Residency.h"
#include "Support/Properties.h"

namespace tornado::runtime {

/// What is done with the memory behind one pointer, none of which lies before it.
struct HostArray {
  std::string name;
  std::uintptr_t pointer = 0;
  /// As in a Segment.
  IntervalSet needed, certainlyRead, certainlyWritten, maybeWritten;
  /// If there are any, the buffer holds these one after another.
  std::vector<ByteRange> rows;
  /// The size of what the code takes the elements to be.
  std::uint64_t elementSize = 1;
  /// Whether it is for constant memory, where a device allows only small buffers.
  bool isConstant = false;

  IntervalSet written() const { return certainlyWritten | maybeWritten; }
  IntervalSet used() const { return needed | written(); }
  void add(const HostArray &other);
};

/// The buffers of one run.
class DeviceArrays {
public:
  struct Venue {
    Residency &residency;
    Device &device;
    Queue &queue;
    const Properties &properties;
    /// Whether the code can work on the host's memory.
    bool mayWorkInPlace;
    Cause cause;
  };

  /// Throws Fallback and DeviceError, and leaves the program's data as it was.
  DeviceArrays(std::vector<HostArray> arrays, const Venue &venue);

  /// Null for an array without bytes. Arrays with the same pointer have the same buffer.
  const Buffer *bufferOf(std::size_t array) const { return places[placeOfArray[array]].buffer; }

  /// For TORNADO_LOG=plan.
  void logLaunch(const std::string &what);
  /// Comes when the work has been queued, and gives the host what may not stay on the device.
  void finish(const std::function<bool(ByteRange)> &mayStay);

private:
  struct Place {
    HostArray array;
    /// From the pointer to the last byte in use. Empty for rows.
    ByteRange span{};
    std::size_t segment = 0;
    const Buffer *buffer = nullptr;
    /// Unless the buffer is a replica's.
    std::unique_ptr<Buffer> own{};
    /// For rows.
    std::vector<std::byte> packed{};
  };

  void refuseOverlaps() const;
  void makeSegments();
  void giveBuffer(Place &place);
  void gather(Place &place);
  void scatter(const Place &place);

  Venue venue;
  std::vector<Place> places;
  std::vector<std::size_t> placeOfArray;
  std::vector<Segment> segments;
  std::vector<Binding> bindings;
};

} // namespace tornado::runtime

#endif
