#include "Blocks/Choice.h"

#include "Libraries/Contests.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

/// Until they are measured. The host's speed is that of a tuned product on several cores, and the
/// set-up is a device's start and a build.
constexpr double guessedHostSeconds = 1e-11, guessedSetUpSeconds = 1.5;
constinit std::atomic<double> copySecondsPerByte = 1 / 7e9;

} // namespace

bool isTooSmall(const Routine &routine) {
  constexpr double fewestOperations = 1 << 19;
  return routine.operations() < fewestOperations;
}

bool prefersLibrary(const Routine &routine, const Operands &operands, const Residency &residency,
                    bool dataStays) {
  double copies = operands.extraBytes(residency) * copySecondsPerByte;
  std::string shape = routine.shape();
  HeldContest contest(routine.family());
  std::optional<double> host = contest->secondsOf(Contest::Rival, shape);
  double gain = (host.value_or(guessedHostSeconds) -
                 contest->secondsOf(Contest::Library, shape).value_or(0)) *
                routine.operations();
  // The host goes first, to be timed, unless this one call is worth it all.
  if (!host && settings().measuresPlacement && gain - copies < 2 * guessedSetUpSeconds)
    return false;
  if (!contest->paysForSetUp(gain - (dataStays ? std::min(copies, 0.0) : copies),
                             guessedSetUpSeconds))
    return false;
  return dataStays ? contest->betsOnCopies(gain, copies) : gain > copies;
}

void noteCopySpeed(std::size_t bytes, double seconds) {
  // A small copy's time is mostly that of its command.
  constexpr std::size_t fewestBytes = 4 << 20;
  static constinit std::atomic<bool> isMeasured = false;
  double each = seconds / double(bytes);
  // The first also pays for buffers, so it can only show that copies are faster than guessed.
  if (bytes >= fewestBytes && settings().measuresPlacement &&
      (isMeasured.exchange(true) || each < copySecondsPerByte))
    copySecondsPerByte = (copySecondsPerByte + each) / 2;
}

} // namespace tornado::runtime
