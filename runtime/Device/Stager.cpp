#include "Device/Stager.h"

#include "Device/PinnedMemory.h"
#include "Device/ProcessState.h"
#include "Device/RowCopy.h"
#include "Support/Cores.h"
#include "Support/Spinning.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>
#include <utility>

namespace tornado::runtime {
namespace {

constexpr std::size_t pieceBytes = 2 << 20, mostChannels = 8;
constexpr std::size_t smallestCopy = 8 << 20, bytesBeforePinning = 128 << 20, shortestRow = 256;

} // namespace

class Stager::Job {
public:
  Job(cl_mem buffer, std::span<const CopyPart> parts, bool isToDevice)
      : buffer(buffer), isToDevice(isToDevice) {
    for (auto [offset, host, rows] : parts) {
      // A piece is some whole rows, or a part of one.
      std::size_t rowsInPiece = std::max<std::size_t>(1, pieceBytes / rows.bytes);
      for (std::size_t row = 0; row < rows.count; row += rowsInPiece)
        for (std::size_t at = 0; at < rows.bytes; at += pieceBytes)
          pieces.push_back({offset + row * rows.pitch + at,
                            host + row * rows.pitch + at,
                            {std::min(pieceBytes, rows.bytes - at),
                             std::min(rowsInPiece, rows.count - row), rows.pitch}});
    }
  }

  /// Takes pieces until none is left.
  void work(const Channel &channel) {
    std::array<Slot, 2> slots{Slot{channel.pinned}, Slot{channel.pinned + pieceBytes}};
    for (std::size_t turn = 0, index = 0; (index = next++) < pieces.size() && status == CL_SUCCESS;
         ++turn) {
      Slot &slot = slots[turn % 2];
      complete(slot);
      start(slot, pieces[index], channel.queue);
    }
    for (Slot &slot : slots)
      complete(slot);
  }

  std::atomic<cl_int> status = CL_SUCCESS;

private:
  struct Slot {
    std::byte *pinned;
    const CopyPart *piece = nullptr;
    std::vector<Owned<cl_event>> events{};
  };

  void note(cl_int outcome) {
    if (outcome != CL_SUCCESS)
      status = outcome;
  }

  void start(Slot &slot, const CopyPart &piece, cl_command_queue queue) {
    Rows rows = piece.rows;
    if (isToDevice)
      packRows(slot.pinned, piece.host, rows);
    note(RowCopy{buffer, piece.offset, slot.pinned, rows.bytes, rows, isToDevice}.enqueue(
        queue, &slot.events));
    note(cl().clFlush(queue));
    slot.piece = &piece;
  }

  void complete(Slot &slot) {
    if (slot.events.empty())
      return;
    for (const Owned<cl_event> &event : std::exchange(slot.events, {})) {
      cl_event handle = event.get();
      note(cl().clWaitForEvents(1, &handle));
    }
    if (!isToDevice && status == CL_SUCCESS)
      unpackRows(slot.piece->host, slot.pinned, slot.piece->rows);
  }

  cl_mem buffer;
  bool isToDevice;
  std::vector<CopyPart> pieces;
  std::atomic<std::size_t> next = 0;
};

Stager::Stager(cl_context context, cl_device_id device, const DeviceInfo &info)
    : context(context), device(device), isUseful(!info.sharesHostMemory && !info.isRemote) {}

bool Stager::openChannels(std::vector<Channel> &channels) {
  KeptProcessState kept;
  kept.deferSignals();
  std::size_t count = std::min<std::size_t>(mostChannels, usableCores());
  std::byte *pinned = nullptr;
  while (channels.size() < count) {
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = cl().clCreateCommandQueue(context, device, 0, &status);
    if (status == CL_SUCCESS && !pinned)
      pinned = pinMemory(context, queue, count * 2 * pieceBytes).bytes;
    if (status != CL_SUCCESS || !pinned)
      break;
    channels.push_back({queue, pinned + channels.size() * 2 * pieceBytes});
  }
  return !channels.empty();
}

bool Stager::takes(std::span<const CopyPart> parts) {
  std::size_t bytes = 0, inRows = 0;
  for (const CopyPart &part : parts) {
    if (part.rows.bytes < shortestRow)
      return false;
    bytes += part.rows.bytes * part.rows.count;
    inRows += part.rows.count > 1 ? part.rows.bytes * part.rows.count : 0;
  }
  if (bytes < smallestCopy)
    return false;
  std::lock_guard lock(mutex);
  // A driver copies rows at half its usual speed, so they repay the pinning twice as soon.
  bytesSeen += bytes + inRows;
  if (isUseful && common.channels.empty() && bytesSeen >= bytesBeforePinning)
    isUseful = openChannels(common.channels);
  return !common.channels.empty();
}

Stager::Bank &Stager::bankFor(bool isToDevice) {
  std::lock_guard lock(mutex);
  if (copiesUnderWay[!isToDevice] && !std::exchange(hasMet, true))
    openChannels(returning.channels);
  ++copiesUnderWay[isToDevice];
  return isToDevice || returning.channels.empty() ? common : returning;
}

void Stager::copy(cl_mem buffer, std::span<const CopyPart> parts, bool isToDevice) {
  NeedForCores need;
  Job job(buffer, parts, isToDevice);
  {
    auto &[busy, channels] = bankFor(isToDevice);
    std::lock_guard lock(busy);
    std::vector<std::jthread> helpers;
    try {
      HelperMark mark;
      for (std::size_t index = 1; index < channels.size(); ++index)
        helpers.emplace_back(&Job::work, &job, channels[index]);
    } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    job.work(channels[0]);
  }
  --copiesUnderWay[isToDevice];
  check(job.status, "copying through pinned memory");
}

} // namespace tornado::runtime
