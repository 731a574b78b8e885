// Settings that can differ between schedules, tasks and loops: `[schedule.][task.]key=value`.
#ifndef TORNADO_RUNTIME_SUPPORT_PROPERTIES_H
#define TORNADO_RUNTIME_SUPPORT_PROPERTIES_H

#include "tornado/Bundle/Variant.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tornado::runtime {

enum class Scheme { Automatic, Serial, Fine, Coarse };
enum class Mode { Blocking, InOrder, OutOfOrder };
enum class Switch { Automatic, Off, On };

/// A hand-written kernel that takes the place of a loop's own.
struct KernelSetting {
  /// Empty if there is none.
  std::string file, origin;
  /// The devices on which it does, in lower case.
  std::string device = "auto";
  /// For each dimension, a count of work-items: a number or a name, divided and rounded up.
  struct Size {
    std::string name;
    std::uint64_t number = 0, divisor = 1;

    bool operator==(const Size &) const = default;
  };
  std::vector<Size> grid;

  bool operator==(const KernelSetting &) const = default;
};

/// What holds for one loop in one place. A size of 0 leaves the choice to Tornado.
struct Properties {
  /// In lower case, as for TORNADO_DEVICE.
  std::string device = "auto";
  /// The setting that named the device, for messages.
  std::string deviceOrigin = "TORNADO_DEVICE";
  Scheme scheme = Scheme::Automatic;
  /// The variant to take at any size, wherever it is legal.
  std::optional<bundle::Variant::Kind> variant;
  Mode mode = Mode::InOrder;
  std::array<std::size_t, 3> local{};
  std::size_t threads = 0;
  /// Whether a contraction runs in tiles, and their rows, columns and steps.
  bool mayTile = true;
  std::array<std::size_t, 3> tile{};
  /// Whether a tuned library does the work that it knows.
  Switch library = Switch::Automatic;
  std::uint64_t memoryLimit = 0;
  std::string buildOptions;
  KernelSetting kernel;

  bool operator==(const Properties &) const = default;
};

/// Where a loop runs. The schedule and the task may be empty.
struct Whereabouts {
  std::string_view schedule, task, loop;
};

class PropertySet {
public:
  /// Throws std::invalid_argument, with a message for the user, for an unknown key or a bad value.
  /// `origin` says where the setting was made, such as a file and a line.
  void set(std::string_view path, std::string_view value, std::string_view origin);

  struct Setting {
    std::string value, origin;
  };
  /// By key.
  using Group = std::map<std::string, Setting>;

  /// By qualifier: all that precedes the key, such as "s0.t1" or "".
  const std::map<std::string, Group> &groups() const { return byQualifier; }

private:
  std::map<std::string, Group> byQualifier;
};

/// Combines TORNADO_DEVICE, TORNADO_CONFIG, TORNADO_SET and the program's own settings, which may
/// be null. Thread-safe, and slow enough that callers keep the result.
Properties propertiesFor(const Whereabouts &where, const PropertySet *fromProgram);

/// Where the environment sends loops. The later ones ask more of a device.
enum class DeviceUse : std::uint8_t { None, Automatic, Named };
DeviceUse deviceUseInEnvironment();

/// Reads the environment's properties. A bad one ends the program. Idempotent.
void loadProperties();

} // namespace tornado::runtime

#endif
