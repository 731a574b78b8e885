#include "tornado/Driver/HostCompiler.h"

#include "tornado/Driver/Installation.h"
#include "tornado/Driver/Messages.h"

#include <cstdlib>
#include <unistd.h>

namespace tornado::driver {

static constexpr const char *depthVariable = "TORNADO_WRAPPER_DEPTH";

static int wrapperDepth() {
  return static_cast<int>(std::strtol(environmentValue(depthVariable).c_str(), nullptr, 10));
}

bool isNestedWrapper() { return wrapperDepth() > 0; }

static std::string fileName(const std::string &path) { return fs::path(path).filename(); }

static bool isLauncher(const std::string &program) {
  return isOneOf(fileName(program), {"ccache", "sccache", "buildcache", "distcc", "icecc"});
}

static bool isProgram(const std::string &path) {
  return isRegularFile(path) && access(path.c_str(), X_OK) == 0;
}

std::optional<std::string> findProgram(const std::string &name) {
  if (contains(name, "/"))
    return isProgram(name) ? std::optional(name) : std::nullopt;
  const char *path = std::getenv("PATH");
  for (const std::string &folder : split(path ? path : "/usr/bin:/bin", ':')) {
    std::string candidate = fs::path(folder) / name;
    if (isProgram(candidate) && !isSameFile(candidate, driverPath()))
      return candidate;
  }
  return std::nullopt;
}

bool isForeignTriple(std::string_view triple) {
  return triple.substr(0, triple.find('-')) != TORNADO_PROCESSOR || !contains(triple, "linux");
}

HostCompiler::HostCompiler(Words commandWords) : words(std::move(commandWords)) {
  for (const std::string &word : words)
    if (!word.starts_with('-'))
      name = fileName(word);

  constexpr int deepestNesting = 8;
  if (wrapperDepth() >= deepestNesting)
    throw Error("the host compiler '" + name +
                "' leads back to Tornado; name a real one in TORNADO_HOST_CC or TORNADO_HOST_CXX");
  const auto program = findProgram(words.front());
  if (!program)
    throw Error("cannot find the host compiler '" + words.front() + "'");
  words.front() = *program;
}

HostCompiler HostCompiler::takeFrom(Words &words) {
  auto last = words.begin();
  while (isLauncher(*last) && last + 1 != words.end() && !last[1].starts_with('-'))
    ++last;
  Words own(words.begin(), last + 1);
  words.erase(words.begin(), last + 1);
  if (own.size() == 1 && fileName(own.front()).starts_with("tornado-"))
    if (auto host = forAlias(fileName(own.front())))
      return *host;
  return HostCompiler(std::move(own));
}

static Words defaultCompiler(const char *variable, const std::string &name) {
  const std::string value = environmentValue(variable);
  if (isProgram(value))
    return {value};
  Words words = splitQuoted(value);
  // With TORNADO_HOST_CC=tornado-cc, the inner wrapper must not ask the variable again.
  if (words.empty() || fileName(words.front()) == "tornado-" + name)
    return {name};
  return words;
}

std::optional<HostCompiler> HostCompiler::forAlias(std::string_view programName) {
  // Without the prefix, this is a link to us that masquerades as the compiler.
  constexpr std::string_view prefix = "tornado-";
  const std::string name(programName.substr(programName.starts_with(prefix) ? prefix.size() : 0));
  if (name == "cc")
    return HostCompiler(defaultCompiler("TORNADO_HOST_CC", name));
  if (name == "c++")
    return HostCompiler(defaultCompiler("TORNADO_HOST_CXX", name));
  // Debian's package of the Clang that Tornado needs brings only the versioned names.
  if (isOneOf(name, {"clang", "clang++"}) && !findProgram(name) && findProgram(name + "-19"))
    return HostCompiler({name + "-19"});
  if (contains(name, "gcc") || contains(name, "g++") || contains(name, "clang"))
    return HostCompiler({name});
  return std::nullopt;
}

bool HostCompiler::isCxx() const {
  return contains(name, "++") || contains(name, "cxx") || name.ends_with("CC");
}

bool HostCompiler::isCrossCompiler() const {
  for (const char *system : {"-linux-", "-none-", "-elf-", "-w64-", "-apple-"})
    if (contains(name, system))
      return isForeignTriple(name);
  return false;
}

Command HostCompiler::command(const Words &arguments, TemporaryFolder &temporaries) const {
  Command command{.words = words};
  command.environment = {depthVariable + ("=" + std::to_string(wrapperDepth() + 1))};

  constexpr size_t longestCommand = 100'000;
  const std::string quoted = joinQuoted(arguments);
  if (quoted.size() <= longestCommand) {
    append(command.words, arguments);
    return command;
  }
  const std::string responseFile = temporaries.newPath("arguments");
  writeFile(responseFile, quoted);
  command.words.push_back("@" + responseFile);
  return command;
}

} // namespace tornado::driver
