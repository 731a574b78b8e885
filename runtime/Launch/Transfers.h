// Gives a loop's arrays their places on the device, and moves them there and back.
#ifndef TORNADO_RUNTIME_LAUNCH_TRANSFERS_H
#define TORNADO_RUNTIME_LAUNCH_TRANSFERS_H

#include "Launch/WriteBack.h"

namespace tornado::runtime {

class Transfers {
public:
  struct Options {
    /// The device works on the host's memory.
    bool readsInPlace = false, writesInPlace = false;
    std::uint64_t largestBuffer = 0;
  };

  /// Where an address of the host's is on the device.
  struct Location {
    const Buffer *buffer = nullptr;
    std::int64_t offset = 0;
    std::size_t bufferBytes = 0;
  };

  /// Allocates and copies in. Throws Fallback and DeviceError.
  Transfers(const Footprint &footprint, Stream &stream, const Options &options);

  /// The place of `pointer`, which may lie outside the range, if `within` is on the device.
  Location locate(std::uintptr_t pointer, ByteRange within) const;
  /// Whether no two arrays share bytes that one of them writes.
  bool arraysAreDistinct() const { return areDistinct; }
  bool changesHostInPlace() const;

  /// Brings back the bytes that the kernel wrote, and no others.
  void fetch();

  std::uint64_t bytesToDevice = 0, bytesToHost = 0;

private:
  /// Memory that is contiguous both on the host and in its buffer.
  struct Segment {
    ByteRange bytes;
    bool isWritten = false, isInPlace = false;
    std::size_t buffer = 0, offset = 0;
  };
  /// Bytes that may have been written, and what they held.
  struct Twin {
    ByteRange bytes;
    std::unique_ptr<std::byte[]> original;
  };

  void findSegments();
  void planCopies();
  void sendPool();
  void send(ByteRange bytes, const void *from);
  const Segment &segmentOf(ByteRange bytes) const;
  template <class Visitor> void forEachPart(ByteRange bytes, Visitor visit) const;

  const Footprint &footprint;
  const bundle::Kernel &kernel;
  Stream &stream;
  Options options;
  std::vector<Segment> segments;
  std::vector<std::unique_ptr<Buffer>> buffers;
  std::vector<std::size_t> bufferSizes;
  std::vector<ByteRange> needed, uncertain;
  std::vector<Pattern> certain;
  std::vector<Twin> twins;
  /// With rows, all segments share one buffer, and this is what was sent to it.
  std::vector<std::byte> pool;
  bool areDistinct = true;
};

} // namespace tornado::runtime

#endif
