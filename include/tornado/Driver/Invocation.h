#ifndef TORNADO_DRIVER_INVOCATION_H
#define TORNADO_DRIVER_INVOCATION_H

#include "tornado/Driver/OptionTable.h"
#include "tornado/Driver/Words.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace tornado::driver {

enum class Language { C, Cxx };

enum class InputKind {
  Source,
  Preprocessed,
  /// A header to precompile.
  Header,
  /// An object, a library, or the source of another language.
  Other,
};

struct Input {
  std::string path;
  InputKind kind = InputKind::Other;
  Language language = Language::C;
  /// The `-x` in force where it stands.
  std::string languageOption = "none";

  bool isTranslatable() const {
    return kind == InputKind::Source || kind == InputKind::Preprocessed;
  }
  bool isStandardInput() const { return path == "-" || path == "/dev/stdin"; }
};

/// An option with its value, or an input file.
struct Argument {
  /// How to hand it to the host.
  Words words;
  /// The option's usual name. Empty for an input.
  std::string name;
  std::string value;
  unsigned traits = 0;
  std::optional<Input> input;
};

/// The last thing that the host does.
enum class Stage { Nothing, CheckSyntax, Assembly, Object, Link };

/// The arguments of one call of the host compiler, understood.
class Invocation {
public:
  /// `cxxDriver` says that the host reads `.c` files as C++.
  Invocation(Words words, bool cxxDriver);

  /// The arguments exactly as they were given.
  const Words &words() const { return original; }

  /// The same arguments, with `-Wp,` lists taken apart.
  const std::vector<Argument> &arguments() const { return parsed; }

  Stage stage() const { return lastStage; }
  std::vector<const Input *> inputs() const;
  std::vector<const Input *> sources() const;

  const Argument *findLast(std::initializer_list<std::string_view> names) const;
  bool has(std::initializer_list<std::string_view> names) const { return findLast(names); }
  bool hasTrait(Trait trait) const;
  Words valuesOf(std::initializer_list<std::string_view> names) const;
  /// What `-Wl,` and `-Xlinker` hand to the linker, word by word.
  Words linkerOptions() const;

  /// The options that have none of these traits, and no inputs.
  Words optionsWithout(unsigned traits) const;

  /// The file that this input ends up in, or nothing if that is standard output or there is none.
  std::optional<std::string> outputOf(const Input &input) const;
  std::string linkedFile() const;

  /// Whether diagnostics should be coloured, by the options or else by the terminal.
  bool wantsColor() const;

private:
  void addInput(const std::string &path, const std::string &languageOption, bool cxxDriver);
  void addPreprocessorOptions(const Words &pieces);
  Stage findStage() const;

  Words original;
  std::vector<Argument> parsed;
  Stage lastStage = Stage::Nothing;
};

} // namespace tornado::driver

#endif
