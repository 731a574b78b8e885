#include "tornado/Driver/WrapperOptions.h"

#include "tornado/Driver/Messages.h"

namespace tornado::driver {

namespace {

struct Switch {
  std::string_view name;
  bool WrapperOptions::*value;
  std::string_view help;
};

constexpr Switch switches[] = {
    {"--tornado-report", &WrapperOptions::report, "Say how each marked loop was parallelised"},
    {"--tornado-strict", &WrapperOptions::strict, "Make a marked loop with no kernel an error"},
    {"--tornado-whole-program", &WrapperOptions::wholeProgram,
     "Let loops call functions in other files"},
    {"--tornado-libraries", &WrapperOptions::libraries,
     "Run calls of CBLAS and FFTW on a device, where that is faster"},
    {"--tornado-static", &WrapperOptions::staticRuntime, "Link the runtime statically"},
    {"--tornado-help", &WrapperOptions::help, "Print the wrapper's help"},
};

void applyOption(WrapperOptions &options, const std::string &word, const std::string &origin) {
  Words names;
  for (const Switch &known : switches) {
    if (word == known.name) {
      options.*known.value = true;
      return;
    }
    names.emplace_back(known.name);
  }
  throw Error("unknown option '" + word + "'" + origin + "; did you mean '" +
              nearestWord(word, names) + "'?");
}

} // namespace

bool isWrapperOption(std::string_view word) { return word.starts_with("--tornado-"); }

WrapperOptions takeWrapperOptions(Words &words) {
  WrapperOptions options;
  for (const std::string &word : splitQuoted(environmentValue("TORNADO_FLAGS")))
    applyOption(options, word, " in TORNADO_FLAGS");
  for (const std::string &word : words)
    if (isWrapperOption(word))
      applyOption(options, word, "");
  std::erase_if(words, isWrapperOption);
  return options;
}

std::string describeWrapperOptions() {
  constexpr size_t nameWidth = 28;
  std::string text;
  for (const Switch &known : switches) {
    text.append("  ").append(known.name).append(nameWidth - known.name.size(), ' ');
    text.append(known.help).append("\n");
  }
  return text;
}

} // namespace tornado::driver
