#include "tornado/Driver/Invocation.h"

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

#include <algorithm>

namespace tornado::driver {

namespace {

/// Reads the option at `words[index]`, and moves `index` to its last word.
Argument readOption(const Words &words, size_t &index) {
  const std::string &word = words[index];
  Argument argument{{word}, word, "", 0, std::nullopt};
  const OptionSpec *option = findOption(word);
  if (!option)
    return argument;

  argument.traits = option->traits;
  if (option->form == OptionForm::Negatable)
    return argument;
  argument.name = option->aliasOf.empty() ? option->name : option->aliasOf;
  if (word != option->name) {
    argument.value =
        word.substr(option->name.size() + (option->form == OptionForm::EqualsOrSeparate));
  } else if (option->form != OptionForm::Flag && option->form != OptionForm::Joined) {
    if (index + 1 == words.size()) {
      // Anything that we added would become the missing value. Let the host complain.
      argument.traits |= BuildsNothing;
      return argument;
    }
    argument.value = words[++index];
    argument.words.push_back(argument.value);
  }
  return argument;
}

/// Reads `-Xclang -include -Xclang FILE`, which is how CMake hands Clang a precompiled header.
void readClangInclude(const Words &words, size_t &index, Argument &argument) {
  if (argument.name != "-Xclang" || !isOneOf(argument.value, {"-include", "-include-pch"}) ||
      index + 2 >= words.size() || words[index + 1] != "-Xclang")
    return;
  argument.name = argument.value;
  // Unlike a plain -include, Clang would apply this to preprocessed text as well.
  argument.traits |= NotForGlue;
  argument.value = words[index += 2];
  append(argument.words, {"-Xclang", argument.value});
}

/// The name that `-x` has for the language of a file, as far as the driver cares.
std::string_view languageOfSuffix(const std::string &path, bool cxxDriver) {
  const std::string suffix = fs::path(path).extension();
  if (suffix == ".c")
    return cxxDriver ? "c++" : "c";
  if (suffix == ".i")
    return cxxDriver ? "c++-cpp-output" : "cpp-output";
  if (suffix == ".ii")
    return "c++-cpp-output";
  if (isOneOf(suffix, {".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C"}))
    return "c++";
  if (isOneOf(suffix, {".h", ".hh", ".H", ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"}))
    return "c++-header";
  return "";
}

} // namespace

Invocation::Invocation(Words words, bool cxxDriver) : original(std::move(words)) {
  std::string languageOption = "none";
  for (size_t index = 0; index < original.size(); ++index) {
    const std::string &word = original[index];
    if (word == "-" || !word.starts_with('-')) {
      addInput(word, languageOption, cxxDriver);
      continue;
    }
    if (word.starts_with("-Wp,")) {
      addPreprocessorOptions(split(word.substr(4), ','));
      continue;
    }
    Argument argument = readOption(original, index);
    if (argument.name == "-Xpreprocessor" &&
        (argument.value.starts_with("-D") || argument.value.starts_with("-U")) &&
        argument.value.size() > 2 && !contains(argument.value, ",")) {
      addPreprocessorOptions({argument.value});
      continue;
    }
    readClangInclude(original, index, argument);
    if (argument.name == "-x")
      languageOption = argument.value;
    parsed.push_back(std::move(argument));
  }

  if (has({"-fpreprocessed"}) && !has({"-fdirectives-only"}))
    for (Argument &argument : parsed)
      if (argument.input && argument.input->kind == InputKind::Source)
        argument.input->kind = InputKind::Preprocessed;
  lastStage = findStage();
}

void Invocation::addInput(const std::string &path, const std::string &languageOption,
                          bool cxxDriver) {
  const std::string_view language =
      languageOption == "none" ? languageOfSuffix(path, cxxDriver) : languageOption;
  Input input{path, InputKind::Other, language.starts_with("c++") ? Language::Cxx : Language::C,
              languageOption};
  if (isOneOf(language, {"c", "c++"}))
    input.kind = InputKind::Source;
  else if (isOneOf(language, {"cpp-output", "c++-cpp-output"}))
    input.kind = InputKind::Preprocessed;
  else if (language.ends_with("-header"))
    input.kind = InputKind::Header;
  parsed.push_back({{path}, "", "", 0, std::move(input)});
}

void Invocation::addPreprocessorOptions(const Words &pieces) {
  for (size_t index = 0; index < pieces.size(); ++index) {
    Argument argument = readOption(pieces, index);
    // To the preprocessor itself, these two take the name of the file.
    if (isOneOf(argument.name, {"-MD", "-MMD"}) && index + 1 < pieces.size()) {
      argument.words.push_back(pieces[++index]);
      parsed.push_back({{}, "-MF", pieces[index], WritesRecord, std::nullopt});
    }
    std::string list = "-Wp";
    for (const std::string &word : argument.words)
      list.append(",").append(word);
    argument.words = {list};
    parsed.push_back(std::move(argument));
  }
}

Stage Invocation::findStage() const {
  const std::vector<const Input *> all = inputs();
  if (hasTrait(BuildsNothing) || (all.empty() && !hasTrait(LinkerInput)))
    return Stage::Nothing;
  if (has({"-fsyntax-only"}))
    return Stage::CheckSyntax;
  if (has({"-S"}))
    return Stage::Assembly;
  const bool onlyHeaders = !all.empty() && std::all_of(all.begin(), all.end(), [](auto *input) {
    return input->kind == InputKind::Header;
  });
  return has({"-c"}) || onlyHeaders ? Stage::Object : Stage::Link;
}

std::vector<const Input *> Invocation::inputs() const {
  std::vector<const Input *> found;
  for (const Argument &argument : parsed)
    if (argument.input)
      found.push_back(&*argument.input);
  return found;
}

std::vector<const Input *> Invocation::sources() const {
  std::vector<const Input *> found = inputs();
  std::erase_if(found, [](const Input *input) { return !input->isTranslatable(); });
  return found;
}

const Argument *Invocation::findLast(std::initializer_list<std::string_view> names) const {
  const auto found = std::find_if(parsed.rbegin(), parsed.rend(), [&](const Argument &argument) {
    return isOneOf(argument.name, names);
  });
  return found == parsed.rend() ? nullptr : &*found;
}

bool Invocation::hasTrait(Trait trait) const {
  return std::any_of(parsed.begin(), parsed.end(),
                     [&](const Argument &argument) { return argument.traits & trait; });
}

Words Invocation::valuesOf(std::initializer_list<std::string_view> names) const {
  Words values;
  for (const Argument &argument : parsed)
    if (isOneOf(argument.name, names))
      values.push_back(argument.value);
  return values;
}

Words Invocation::linkerOptions() const {
  Words options;
  for (const std::string &list : valuesOf({"-Wl,", "-Xlinker"}))
    append(options, split(list, ','));
  return options;
}

Words Invocation::optionsWithout(unsigned traits) const {
  Words options;
  for (const Argument &argument : parsed)
    if (!argument.input && !(argument.traits & traits))
      append(options, argument.words);
  return options;
}

std::optional<std::string> Invocation::outputOf(const Input &input) const {
  if (lastStage == Stage::Link)
    return linkedFile();
  if (lastStage != Stage::Assembly && lastStage != Stage::Object)
    return std::nullopt;
  if (const Argument *output = findLast({"-o"}))
    return output->value == "-" ? std::nullopt : std::optional(output->value);
  const bool text = lastStage == Stage::Assembly;
  const char *suffix = has({"-emit-llvm"}) ? (text ? ".ll" : ".bc") : (text ? ".s" : ".o");
  return fs::path(input.path).stem().string() + suffix;
}

std::string Invocation::linkedFile() const {
  const Argument *output = findLast({"-o"});
  return output ? output->value : "a.out";
}

bool Invocation::wantsColor() const {
  const Argument *choice =
      findLast({"-fdiagnostics-color", "-fdiagnostics-color=always", "-fcolor-diagnostics",
                "-fdiagnostics-color=auto", "-fdiagnostics-color=never", "-fno-diagnostics-color",
                "-fno-color-diagnostics", "-fdiagnostics-plain-output"});
  if (!choice || choice->name.ends_with("=auto"))
    return terminalShowsColor();
  return isOneOf(choice->name,
                 {"-fdiagnostics-color", "-fdiagnostics-color=always", "-fcolor-diagnostics"});
}

} // namespace tornado::driver
