#ifndef TORNADO_DRIVER_OPTIONTABLE_H
#define TORNADO_DRIVER_OPTIONTABLE_H

#include <string_view>

namespace tornado::driver {

/// What a compiler option means to the driver. One with no trait goes to every run of the host.
enum Trait : unsigned {
  /// The host builds nothing, or only preprocesses, so the command is not ours to change.
  BuildsNothing = 1 << 0,
  /// It asks for a dependency file or another record of the compile, which only the run on the
  /// original source may write.
  WritesRecord = 1 << 1,
  /// It would change the form of our own `-E` run, or make that run write files.
  NotForPreprocessing = 1 << 2,
  /// It must not reach the compile of the glue.
  NotForGlue = 1 << 3,
  /// It changes what the source means, and Clang 19 knows it by the same name.
  ForClang = 1 << 4,
  /// It changes what the source means in a way that a kernel cannot follow.
  HostOnly = 1 << 5,
  /// It selects an ABI that the runtime was not built for.
  ForeignAbi = 1 << 6,
  /// The host links even when this is its only input.
  LinkerInput = 1 << 7,
};

enum class OptionForm {
  /// `-c`
  Flag,
  /// `-std=c99`
  Joined,
  /// `-Xlinker value`
  Separate,
  /// `-Ivalue` or `-I value`
  JoinedOrSeparate,
  /// `--sysroot=value` or `--sysroot value`
  EqualsOrSeparate,
  /// `-fwrapv` or `-fno-wrapv`
  Negatable,
};

struct OptionSpec {
  std::string_view name;
  OptionForm form;
  unsigned traits = 0;
  /// The usual name of an option that has several.
  std::string_view aliasOf = {};
};

/// The entry with the longest name that matches this argument, or null.
const OptionSpec *findOption(std::string_view argument);

} // namespace tornado::driver

#endif
