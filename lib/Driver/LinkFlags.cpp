#include "tornado/Driver/LinkFlags.h"

#include "tornado/Driver/Installation.h"
#include "tornado/Support/LibraryCalls.h"
#include "tornado/Support/ObjectMarks.h"

#include <algorithm>

namespace tornado::driver {

static bool linksForThisMachine(const Compilation &compilation) {
  const Invocation &invocation = compilation.invocation;
  const Argument *target = invocation.findLast({"--target"});
  if (target ? isForeignTriple(target->value) : compilation.host.isCrossCompiler())
    return false;
  return invocation.stage() == Stage::Link && !invocation.hasTrait(ForeignAbi);
}

bool linksPartially(const Invocation &invocation) {
  for (const std::string &option : invocation.linkerOptions())
    if (isOneOf(option, {"-r", "--relocatable", "-Ur"}))
      return true;
  return invocation.has({"-r"});
}

static bool lacksDefaultLibraries(const Invocation &invocation) {
  return invocation.has({"-nostdlib", "-nodefaultlibs", "-nolibc"});
}

static bool linksCxxLibrary(const Compilation &compilation) {
  for (const std::string &library : compilation.invocation.valuesOf({"-l"}))
    if (isOneOf(library, {"stdc++", "c++"}))
      return true;
  return compilation.host.isCxx();
}

LinkFlags::LinkFlags(const Compilation &compilation) : compilation(compilation) {
  const Invocation &invocation = compilation.invocation;
  applies = linksForThisMachine(compilation) && !linksPartially(invocation);
  if (!applies)
    return;
  isStatic = compilation.options.staticRuntime || invocation.has({"-static", "-static-pie"});
  wrapsLibraries = compilation.options.libraries;
  for (const Input *input : invocation.inputs()) {
    const MappedFile file(input->kind == InputKind::Other ? input->path : "");
    hasLoops |= contains(file.text(), "tornado_launch");
    wrapsLibraries |= contains(file.text(), librariesMark);
    hasCxxGlue |= !compilation.host.isCxx() && contains(file.text(), "__gxx_personality_v0") &&
                  contains(file.text(), "tornado_");
  }
}

bool LinkFlags::linksRuntime() const {
  // libtool links C++ libraries with -nostdlib, so marked loops do turn up there.
  return applies && (hasLoops || !lacksDefaultLibraries(compilation.invocation));
}

/// Glue has cleanups, where the C++ source itself may have needed nothing of the C++ library.
bool LinkFlags::glueNeedsCxxLibrary() const {
  const auto isCxx = [](const Input *source) { return source->language == Language::Cxx; };
  return !linksCxxLibrary(compilation) &&
         (hasCxxGlue || (hasLoops && std::ranges::any_of(compilation.invocation.sources(), isCxx)));
}

/// gcc's library for OpenMP is that for OpenACC too.
static bool mayLinkOpenAccLibrary(const Compilation &compilation) {
  const Invocation &invocation = compilation.invocation;
  return invocation.has({"-fopenacc", "-fopenmp"}) ||
         std::ranges::count(invocation.valuesOf({"-l"}), "gomp") ||
         std::ranges::any_of(invocation.inputs(),
                             [](const Input *input) { return contains(input->path, "libgomp"); });
}

static bool mayHoldCalls(const Argument &argument) {
  if (!argument.input)
    return argument.name == "-l";
  const std::string extension = fs::path(argument.input->path).extension();
  return argument.input->isTranslatable() || isOneOf(extension, {".o", ".obj", ".lo", ".a"});
}

/// gcc optimises its objects for that even if the link does not ask for it.
static bool mayOptimiseAtLink(const Invocation &invocation) {
  return std::ranges::any_of(invocation.arguments(), [](const Argument &argument) {
    if (!argument.input)
      return argument.name.starts_with("-flto");
    const MappedFile file(argument.input->kind == InputKind::Other ? argument.input->path : "");
    return contains(file.text(), ".gnu.lto_") || contains(file.text(), "BC\xC0\xDE");
  });
}

// A linker drops a library that nothing has needed so far, and only a wrapper needs the real
// function. So the wrappers' archive follows each input, and gives just those that are called.
Words LinkFlags::withWrappers(Words arguments) const {
  if (!wrapsLibraries || !linksRuntime())
    return arguments;
  const Words archive = {"-Wl,--push-state,--no-whole-archive", "-Xlinker",
                         libraryFolder() / "libtornado-blocks.a", "-Wl,--pop-state"};
  const Invocation given(std::move(arguments), compilation.host.isCxx());
  const std::vector<Argument> &all = given.arguments();
  Words words;
  for (auto argument = all.begin(); argument != all.end(); ++argument) {
    append(words, argument->words);
    const auto next = std::next(argument);
    const bool isBeforeObject =
        next != all.end() && next->input && next->input->path.ends_with(".o");
    if (mayHoldCalls(*argument) && !isBeforeObject)
      append(words, archive);
  }
  append(words, archive);
  if (mayOptimiseAtLink(compilation.invocation))
    words.emplace_back("-Wl,--undefined=tornado_link_optimises");
  for (std::string_view function : libraryCalls)
    words.push_back("-Wl,--wrap=" + std::string(function));
  return words;
}

Words LinkFlags::words() const {
  const Invocation &invocation = compilation.invocation;
  if (!linksRuntime())
    return {};

  // -Xlinker keeps a path whole if it has commas, and out of the reach of an earlier -x.
  Words words;
  const auto addForLinker = [&](const Words &options) {
    for (const std::string &option : options)
      append(words, {"-Xlinker", option});
  };
  const fs::path folder = libraryFolder();
  if (isStatic)
    addForLinker({folder / "libtornado.a"});
  else
    addForLinker(
        {"--push-state", "--as-needed", "-Bdynamic", folder / "libtornado.so", "--pop-state"});
  if (!isStatic && hasLoops)
    addForLinker({"-rpath", folder});

  if (wrapsLibraries && !mayLinkOpenAccLibrary(compilation))
    addForLinker({folder / "libtornado-openacc.a"});

  if (!lacksDefaultLibraries(invocation)) {
    if (glueNeedsCxxLibrary())
      words.emplace_back("-Wl,--push-state,--as-needed,-lstdc++,--pop-state");
    // gold also wraps what shared libraries call, which would make a C program need libstdc++.
    const bool hasCxxLibrary = isStatic || linksCxxLibrary(compilation);
    for (const std::string &symbol : split(TORNADO_WRAPPED_SYMBOLS, ' '))
      if (hasCxxLibrary || !symbol.starts_with("_Z"))
        words.push_back("-Wl,--wrap=" + symbol);
    // The host's own static libraries come later on the line, and their calls are wrapped too.
    // A program is less likely to wrap `exit` itself than the allocator, which is beside it.
    words.emplace_back("-Wl,--undefined=__wrap_exit");
    if (compilation.host.isCxx() && !invocation.has({"-nostdlib++"}))
      words.emplace_back("-Wl,--undefined=__wrap__Znwm");
    addForLinker({folder / "libtornado-heap.a"});
  }

  if (isStatic) {
    // A C++ driver adds its own library, in the form that the user chose.
    words.emplace_back("-Wl,--push-state,--as-needed");
    if (!compilation.host.isCxx() || invocation.has({"-stdlib=libc++"}))
      words.emplace_back("-Wl,-lstdc++");
    words.emplace_back("-Wl,-lm,-ldl,-lpthread,--pop-state");
  }
  return words;
}

bool LinkFlags::discoverLoops() {
  if (!applies || isStatic || hasLoops)
    return false;
  hasLoops = contains(MappedFile(compilation.invocation.linkedFile()).text(), "libtornado.so");
  return hasLoops;
}

} // namespace tornado::driver
