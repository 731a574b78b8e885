// Measures a library against its rival, which is the host's call or Tornado's own kernel.
#ifndef TORNADO_RUNTIME_LIBRARIES_CONTEST_H
#define TORNADO_RUNTIME_LIBRARIES_CONTEST_H

#include <map>
#include <optional>
#include <string>

namespace tornado::runtime {

/// What is known of one family of routines, from this run and from the program's last.
class Contest {
public:
  enum Side : std::uint8_t { Rival, Library };

  /// Takes what `remembered` gave. Other text counts for nothing.
  explicit Contest(const std::string &earlier = "");
  /// Empty if nothing was learnt that is worth keeping.
  std::string remembered() const;

  /// For each operation.
  std::optional<double> secondsOf(Side side, const std::string &shape) const;
  /// Whether this run has yet to time that side often enough.
  bool wantsTiming(Side side, const std::string &shape) const;
  void noteTiming(Side side, const std::string &shape, double operations, double seconds);

  /// Loading a library and building its kernels is put off until the calls so far, or all those of
  /// the last run, would have saved what it costs. `gain` is what this call would save.
  bool paysForSetUp(double gain, double guessedSetUpSeconds);
  void noteSetUp(double seconds) { setUpSeconds += seconds; }

  /// Whether to pay for copies that only later calls can earn back, if the data stays. Each such
  /// bet that is lost doubles the wait for the next.
  bool betsOnCopies(double gain, double copySeconds);

private:
  struct Timing {
    double secondsEach = 0;
    unsigned count = 0;
  };

  std::map<std::pair<std::string, Side>, Timing> timings;
  double timedSeconds = 0, gained = 0, setUpSeconds = 0;
  double gainedEarlier = 0, earlierSetUpSeconds = 0;
  bool isSetUp = false;
  double credit = 0, debt = 0, patience = 1;
};

} // namespace tornado::runtime

#endif
