// The table of host ranges that have copies on devices.
#ifndef TORNADO_RUNTIME_RESIDENCY_RESIDENCY_H
#define TORNADO_RUNTIME_RESIDENCY_RESIDENCY_H

#include "Host/Mappings.h"
#include "Residency/ChangeLog.h"
#include "Residency/Replica.h"
#include "Residency/Retention.h"

#include <list>
#include <map>

namespace tornado::runtime {

/// A range of the host's memory that kernels use as one buffer. A byte is dirty in at most one of
/// its replicas, and then valid in no other.
struct Mirror {
  ByteRange span;
  std::list<Replica> replicas;
  /// Its span, widened to the pointers by which kernels have reached it. A program that indexes
  /// from 1, say, may keep a pointer that lies outside its array.
  ByteRange bases;
  /// By the table's clock: when it was made or last may have been freed, and when its contents may
  /// last have changed.
  std::uint64_t born = 0, lastWrite = 0;
  /// When the host was last let write some of it unseen, or 0.
  std::uint64_t lastLapse = 0;
  /// What its only replica may still have in common with the host, beside the valid bytes.
  std::unique_ptr<Retention> retention;
  /// The host's statements that have moved a part of it since a kernel used it.
  std::size_t touches = 0;
  unsigned outgrownBuffers = 0;
  /// For task schedules: the one that used it last, which is 0 once it has let go.
  std::uint64_t scheduleId = 0;
  /// For those and for `writeBackSurvivors`: the heap block that it lies in.
  BlockWatch block;
  /// Whether a file or another process has the same memory, once that has been asked.
  mutable std::optional<Sharing> knownSharing;

  /// The unescaped object that it starts in, which may be empty, once that has been asked.
  mutable std::optional<ByteRange> unescapedObject;

  /// Whether it is among the variables of the executable or a library, once that has been asked.
  mutable std::optional<bool> knownToBeStatic;

  /// Whether it lies in one heap block or variable that can be written, once that has been asked.
  mutable std::optional<bool> knownToBeWritableObject;

  Sharing sharing() const;
  bool isWritableObject() const;
  bool isStatic() const;

  /// Whether it is neither in such a block nor static.
  bool mayDieUnseen() const { return !block && !staticObjectAt(span.begin); }
};

/// What a kernel needs of one range.
struct Segment {
  ByteRange bytes;
  std::string name;
  std::uintptr_t base = 0;
  bool isWritten = false, isInPlace = false;
  /// It goes to the device with other scattered rows, for one launch.
  bool isPooled = false;
  /// What it may read and certainly reads, and what it certainly writes and may write.
  IntervalSet needed, certainlyRead, certainlyWritten, maybeWritten;
  /// Further bytes that lie on pages that it certainly touches.
  IntervalSet besideCertain;
  /// Those that may lie in no object, and so may change with no guard, as a new one is made there.
  IntervalSet unowned;

  void shift(std::intptr_t distance);

  bool needsMirror() const { return !isInPlace && !isPooled; }

  /// What a device needs and lacks, although the sequential loop may never go near it.
  IntervalSet doubtful(const IntervalSet &onDevice = {}) const {
    return ((needed - onDevice) | (maybeWritten - onDevice)) - besideCertain - certainlyRead -
           certainlyWritten;
  }
};

/// Throws Fallback if copying these bytes of an array would raise a signal.
void requireCopyable(const IntervalSet &bytes, const std::string &name);

struct Binding {
  Mirror *mirror = nullptr;
  Replica *replica = nullptr;
};

/// It has no lock. Each thread has its own, which is emptied wherever threads may synchronise, and
/// task schedules share one. Losing dirty data ends the program, so only `bind` throws.
class Residency {
public:
  /// Work in different lanes of a device may overlap.
  Queue &queue(Device &device, unsigned number);
  void start();
  void wait(const Cause &cause);

  /// The host is about to read, to write, or to overwrite or free these bytes.
  void read(const IntervalSet &bytes, const Cause &cause);
  void write(const IntervalSet &bytes, const Cause &cause);
  void discard(const IntervalSet &bytes);
  /// As `write`, for bytes that the host may well leave as they are. Where a change would be
  /// noticed, the device retains them.
  void mayWrite(const IntervalSet &bytes, const Cause &cause);
  /// As `discard`, for bytes that a kernel is about to need again. Their buffers stay, unless a new
  /// one would let the copy overtake queued work.
  void expire(const IntervalSet &bytes);
  /// Objects within the range may end, so what was looked up of their extents no longer holds.
  void mayFree(ByteRange range);
  /// Messages that were asked for at any earlier time are about to arrive. The program cannot have
  /// used their bytes since, so this gives up all that it has not certainly used.
  void expectMessages(const Cause &cause);
  /// The host may write all but `kept`. This waits.
  void flush(const Cause &cause, const IntervalSet &kept = {});
  /// Writes back all, and frees the devices' memory.
  void evictAll(const Cause &cause);

  /// Gives the segments that are not in place replicas with current contents. Throws Fallback and
  /// DeviceError. With `reachesSameObjects`, they have been bound before, and the kernel will use
  /// no more of their unowned bytes than it did then.
  std::vector<Binding> bind(std::span<const Segment> segments, Device &device, Queue &queue,
                            std::uint64_t memoryLimit, const Cause &cause,
                            bool reachesSameObjects = false);
  /// After a kernel has been queued.
  void noteWrites(const Segment &segment, Binding binding);
  /// The part of the above that changes on every launch.
  void noteUse(Binding binding, bool writes, Account account);

  bool empty() const { return mirrors.empty(); }
  bool meets(ByteRange range) const;
  /// Whether the host lacks any of the range.
  bool hasOnlyCopyIn(ByteRange range) const;
  /// Whether others than the program's own code can reach a mirrored range at any time.
  bool isShared(ByteRange range);
  /// The spans that unseen code cannot reach.
  IntervalSet unescapedSpans();
  /// Others may now have changed the shared memory that this process can only read.
  void expectOthersWrites(const Cause &cause);
  /// Whether there is anything to guard or to wait for.
  bool isBusy() const { return !empty() || hasQueuedWork; }
  /// The bytes of the range that a device has, and that the host lacks.
  std::pair<std::size_t, std::size_t> validAndDirtyBytes(ByteRange range) const;
  /// Those that a device has too, unless the host has changed them.
  std::size_t retainedBytes(ByteRange range) const;
  IntervalSet bytesOnDevices() const;
  /// The spans of the mirrors that meet a range and pass a test.
  IntervalSet spansWithin(ByteRange range, const std::function<bool(const Mirror &)> &test);
  /// Mirrors a range on no device, only to learn when it is written.
  void watch(ByteRange range);
  /// Comes with a time that `isUnchanged` will be asked about. Bytes that are retained at that time
  /// may differ from the host's, and be the same again later.
  void forgetRetained(ByteRange range);
  /// Whether the range has been mirrored ever since that time of the clock, and not freed or
  /// written.
  bool isAlive(ByteRange range, std::uint64_t since) const;
  bool isUnchanged(ByteRange range, std::uint64_t since) const;
  /// After many small copies it is cheaper to move the rest of a mirror at once.
  IntervalSet widened(IntervalSet bytes, bool writes);

  /// Lets go of what a task schedule used. Data that only a device has stays for the next one.
  void endSchedule(std::uint64_t ended, bool isLastSchedule);
  /// For a schedule that has new arguments: the old ones may be gone, if nothing would tell.
  void distrust(std::uint64_t changed);
  /// Forgets the mirrors whose heap blocks have been freed by code that has no guards.
  void forgetFreed();
  /// For a thread that was cancelled, and so has left its functions without a word: writes back
  /// what outlives it.
  void writeBackSurvivors(ByteRange stack, const Cause &cause);

  /// Grows with each use.
  std::uint64_t clock = 0;
  /// Has a mirror's span whenever one of its sets of bytes changes, or one of its replicas goes.
  ChangeLog changes;
  std::uint64_t scheduleId = 0;
  bool hasQueuedWork = false;
  /// Whether mirrors watch their heap blocks for `writeBackSurvivors`.
  bool watchesBlocks = false;
  /// Tells whether the host's memory changes only in ways that this table hears of. Without it,
  /// nothing is retained.
  std::function<bool()> isAlone;
  /// Is told how many bytes of a range have moved.
  std::function<void(ByteRange, std::size_t)> onCopy;

private:
  using Table = std::map<std::uintptr_t, Mirror>;

  template <class Visitor> void forEachMirror(ByteRange range, Visitor visit);
  const Replica *findOnlyCopyOn(const Device &device) const;
  void writeBack(Replica &replica, const IntervalSet &bytes, const Cause &cause);
  void invalidate(Mirror &mirror, const IntervalSet &bytes, const Replica *except);
  void reportCopies(Replica &replica, ByteRange range) const;
  void prune(ByteRange range);
  void giveToHost(const IntervalSet &bytes, bool mayRetain, const Cause &cause);

  /// For bytes that the host has. False if they have to be invalidated instead.
  bool retain(Mirror &mirror, const IntervalSet &bytes);
  void makeDormant(Table::node_type node);
  /// Puts the dormant mirrors that meet the range back into the table, or drops them.
  void wake(ByteRange range, const Device &device);
  /// Makes the segment's retained bytes valid, or forgets them.
  void revalidate(Mirror &mirror, const Segment &segment);
  void dropFreedDormant();
  void dropDormant();
  /// The mirror that contains the range, be it dormant or not.
  const Mirror *holderOf(ByteRange range) const;

  std::vector<ByteRange> spansFor(std::span<const Segment> segments) const;
  void makeRoom(const std::vector<ByteRange> &spans, Device &device, std::uint64_t limit,
                const Cause &cause);
  void renewUnowned(Replica &replica, const Segment &segment, bool reachesSameObjects,
                    const Cause &cause);
  bool needsTwin(const Mirror &mirror) const;
  void moveInto(Replica &larger, Replica &replica, Queue &queue, const Cause &cause);
  Binding cover(ByteRange span, bool mayReserve, const Segment &segment, Device &device,
                Queue &queue, const Cause &cause);

  std::map<std::pair<Device *, unsigned>, std::unique_ptr<Queue>> queues;
  /// By the end of their spans, which do not overlap.
  Table mirrors;
  /// The mirrors that have retained bytes and no valid ones. Guards need not know of them.
  Table dormant;
  /// The bytes that have been allocated since the freed ones were last dropped from those.
  std::uint64_t addedSinceSweep = 0;
  RetentionBackoff backoff;
  /// At least the mirrors' blocks. Each guard in a task looks at all of them.
  std::vector<BlockWatch> watchedBlocks;
};

/// The bytes that arrays may take on a device, in all and in one buffer.
struct Room {
  Room(const DeviceInfo &device, std::uint64_t memoryLimit);

  bool holds(const std::vector<ByteRange> &spans) const;
  /// For spans that it does not hold.
  std::string describeLack(const std::vector<ByteRange> &spans) const;

  std::uint64_t total, inBuffer;
  bool isUsersLimit;
};

/// For a device's failure after which the host cannot take over.
[[noreturn]] void dataIsLost(const std::string &what, const std::exception &error);

} // namespace tornado::runtime

#endif
