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
    {"--tornado-auto", &WrapperOptions::automatic,
     "Take every provably independent loop as marked"},
    {"--tornado-whole-program", &WrapperOptions::wholeProgram,
     "Let loops call functions in other files, and data stay across them"},
    {"--tornado-no-whole-program", &WrapperOptions::separateFiles,
     "Keep --tornado-from and --tornado-auto from implying that"},
    {"--tornado-libraries", &WrapperOptions::libraries,
     "Run calls of CBLAS and FFTW on a device, where that is faster"},
    {"--tornado-static", &WrapperOptions::staticRuntime, "Link the runtime statically"},
    {"--tornado-help", &WrapperOptions::help, "Print the wrapper's help"},
    {"--tornado-version", &WrapperOptions::version, "Print Tornado's version"},
};

constexpr std::string_view fromOption = "--tornado-from=";

void applyStandards(WrapperOptions &options, std::string_view list, const std::string &origin) {
  for (size_t start = 0; start <= list.size();) {
    const std::string_view name = list.substr(start, list.find(',', start) - start);
    bool *isTaken = name == "openmp"    ? &options.fromOpenMp
                    : name == "openacc" ? &options.fromOpenAcc
                    : name == "stdpar"  ? &options.fromStdPar
                                        : nullptr;
    if (!isTaken)
      throw Error("--tornado-from takes a list of 'openmp', 'openacc' and 'stdpar', not '" +
                  std::string(name) + "'" + origin);
    *isTaken = true;
    start += name.size() + 1;
  }
}

void applyOption(WrapperOptions &options, const std::string &word, const std::string &origin) {
  if (word.starts_with(fromOption))
    return applyStandards(options, word.substr(fromOption.size()), origin);
  Words names{std::string(fromOption) + "openmp"};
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
  options.fromStdPar |= options.automatic;
  const bool adoptsLoops = options.fromStdPar || options.fromOpenMp || options.fromOpenAcc;
  options.libraries |= adoptsLoops;
  options.wholeProgram = (options.wholeProgram || adoptsLoops) && !options.separateFiles;
  return options;
}

std::string describeWrapperOptions() {
  constexpr size_t nameWidth = 28;
  std::string text;
  auto add = [&](const std::string &name, std::string_view help) {
    text.append("  ").append(name).append(nameWidth - name.size(), ' ').append(help).append("\n");
  };
  add(std::string(fromOption) + "LIST", "Take the loops of openmp, openacc or stdpar as marked");
  for (const Switch &known : switches)
    add(std::string(known.name), known.help);
  return text;
}

} // namespace tornado::driver
