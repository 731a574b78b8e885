#include "tornado/Driver/ClangFlags.h"

#include "tornado/Driver/HostCompiler.h"
#include "tornado/Support/HostMacros.h"

#include <algorithm>
#include <cctype>

namespace tornado::driver {

namespace {

using Kind = IncludeFolder::Kind;

struct Standard {
  long latestVersion;
  const char *name;
};

/// The host's default standard, which need not be Clang 19's.
std::optional<std::string> defaultStandard(const HostView &view) {
  const bool cxx = view.language == Language::Cxx;
  const long version = view.number(cxx ? "__cplusplus" : "__STDC_VERSION__");
  if (!version)
    return std::nullopt;
  const std::vector<Standard> standards =
      cxx ? std::vector<Standard>{{199711, "gnu++98"},
                                  {201103, "gnu++11"},
                                  {201402, "gnu++14"},
                                  {201703, "gnu++17"},
                                  {202002, "gnu++20"}}
          : std::vector<Standard>{{199901, "gnu99"}, {201112, "gnu11"}, {201710, "gnu17"}};
  for (const Standard &standard : standards)
    if (version <= standard.latestVersion)
      return standard.name;
  return cxx ? "gnu++23" : "gnu23";
}

void addUsersFlags(Words &flags, const Invocation &invocation, Language language) {
  for (const Argument &argument : invocation.arguments()) {
    if (isOneOf(argument.name, {"-include", "-imacros"})) {
      // Clang's driver would put the host's precompiled header in the file's place.
      append(flags, {"-Xclang", argument.name, "-Xclang", argument.value});
    } else if (argument.name == "-O" && argument.value == "fast") {
      flags.emplace_back("-O3");
    } else if (argument.name == "-std=") {
      // gcc only warns about the standard of the other language.
      if (contains(argument.value, "++") == (language == Language::Cxx))
        flags.push_back("-std=" + argument.value);
    } else if (argument.name == "--sysroot") {
      flags.push_back("--sysroot=" + argument.value);
    } else if (argument.traits & ForClang) {
      flags.push_back(argument.name + argument.value);
    }
  }
}

/// The host's own reading comes last, so that it prevails. It has no use for a list of the
/// processor's features, which names some that Clang lacks.
void addHostsFlags(Words &flags, const HostView &view) {
  Words options = view.ownOptions;
  std::erase_if(options, [](const std::string &option) { return option.starts_with("-m"); });
  addUsersFlags(flags, Invocation(options, false), view.language);
  if (std::ranges::count(options, "-fopenmp-simd"))
    flags.push_back(std::string("-D") + simdMacro);
  if (view.macros.contains("__CHAR_BIT__"))
    flags.emplace_back(view.number("__CHAR_UNSIGNED__") ? "-funsigned-char" : "-fsigned-char");
  // Where a constructor keeps a class from being an aggregate, these versions of gcc reuse its tail
  // padding, as Clang 15 did.
  constexpr long cxx20 = 202002, correctedAbi = 1021;
  if (!view.number("__clang__") && view.number("__cplusplus") >= cxx20 &&
      view.number("__GXX_ABI_VERSION") < correctedAbi)
    flags.emplace_back("-fclang-abi-compat=15");
}

/// The translator drops a processor that Clang does not know. Its features show in the host's
/// macros, such as `__SSE4_2__` for `-msse4.2`.
void addProcessorFeatures(Words &flags, const HostView &view) {
  for (const auto &[name, value] : view.macros) {
    if (name.size() <= 4 || !name.starts_with("__") || !name.ends_with("__"))
      continue;
    std::string flag = "-m";
    for (const unsigned char c : name.substr(2, name.size() - 4))
      flag += c == '_' ? '.' : static_cast<char>(std::tolower(c));
    if (const OptionSpec *option = findOption(flag);
        option && option->form == OptionForm::Negatable && option->traits == ForClang)
      flags.push_back(flag);
  }
}

/// The flags that relax arithmetic override each other in ways that differ between the compilers.
void addArithmetic(Words &flags, const HostView &view) {
  if (view.number("__FAST_MATH__") && view.number("__FINITE_MATH_ONLY__"))
    flags.emplace_back("-ffast-math");
  else if (view.number("__FINITE_MATH_ONLY__"))
    flags.emplace_back("-ffinite-math-only");
  // Each of these links start-up code that has the processor flush, whatever comes after it.
  if (std::ranges::any_of(view.ownOptions, [](const std::string &option) {
        return isOneOf(option, {"-ffast-math", "-Ofast", "-funsafe-math-optimizations"});
      }))
    flags.emplace_back(flushingFlag);
}

void addIdentity(Words &flags, const HostView &view) {
  const std::string option = std::string("-D") + hostMacroPrefix;
  for (const std::string name : identityMacros)
    if (const auto value = view.macros.find(name); value != view.macros.end())
      flags.push_back(option + name + '=' + value->second);
  for (const std::string name : featureTests)
    if (view.macros.contains(hostMacroPrefix + name))
      flags.push_back(option + name);
}

/// The first of these options that no kernel can follow.
std::optional<std::string> hostOnlyFlag(const Invocation &invocation) {
  for (const Argument &argument : invocation.arguments()) {
    if (!(argument.traits & HostOnly) ||
        isOneOf(argument.value, {"UTF-8", "utf-8", "UTF8", "utf8"}))
      continue;
    if (const OptionSpec *option = findOption(argument.name); option->form != OptionForm::Negatable)
      return "the flag " + argument.name + argument.value;
    // A negated flag is the default, and the last of a pair wins.
    const std::string negation = "-fno-" + argument.name.substr(2);
    if (!argument.name.starts_with("-fno-") &&
        invocation.findLast({argument.name, negation})->name != negation)
      return "the flag " + argument.name;
  }
  return std::nullopt;
}

/// Clang's stdatomic.h defers to any later one on the path, and cannot read another compiler's.
std::string withoutAtomicsHeader(const std::string &folder, TemporaryFolder &temporaries) {
  const fs::path mirror = temporaries.newPath("include");
  fs::create_directory(mirror);
  for (const fs::directory_entry &entry : fs::directory_iterator(folder))
    if (entry.path().filename() != "stdatomic.h")
      fs::create_symlink(fs::absolute(entry.path()), mirror / entry.path().filename());
  return mirror;
}

/// Clang gets the host's omp.h, whose types differ from its own. `_OPENMP` is hidden meanwhile,
/// because Clang runs without OpenMP and could not tell the variants of a function apart.
void addOpenMpHeader(Words &flags, std::string_view preprocessed, TemporaryFolder &temporaries) {
  constexpr std::string_view name = "/omp.h";
  const size_t end = findBytes(preprocessed, std::string(name) + "\" 1 3");
  if (end == std::string_view::npos)
    return;
  const size_t start = preprocessed.rfind('"', end) + 1;
  const fs::path header = preprocessed.substr(start, end + name.size() - start);
  if (!isRegularFile(header))
    return;
  const fs::path folder = temporaries.newPath("openmp");
  fs::create_directory(folder);
  writeFile(folder / "omp.h", "#pragma push_macro(\"_OPENMP\")\n#undef _OPENMP\n#include \"" +
                                  fs::absolute(header).string() +
                                  "\"\n#pragma pop_macro(\"_OPENMP\")\n");
  append(flags, {"-isystem", folder});
}

/// The two compilers' expansions of a macro only match if they have as many statements around each
/// argument, so Clang's operations get the outline that gcc's have.
constexpr const char *atomicsForGcc = R"(#include_next <stdatomic.h>
#ifndef __cplusplus
#define __tornado_value(name) __typeof__((void)0, *__object) name
#define __tornado_swap(how, object, expected, desired, success, failure) \
  ({ __auto_type __object = (object); __tornado_value(__new) = (desired); \
     __c11_atomic_compare_exchange_##how(__object, (expected), __new, (success), (failure)); })
#define atomic_compare_exchange_strong_explicit(...) __tornado_swap(strong, __VA_ARGS__)
#define atomic_compare_exchange_weak_explicit(...) __tornado_swap(weak, __VA_ARGS__)
#define atomic_compare_exchange_strong(...) __tornado_swap(strong, __VA_ARGS__, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define atomic_compare_exchange_weak(...) __tornado_swap(weak, __VA_ARGS__, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define atomic_store_explicit(object, value, order) \
  ({ __auto_type __object = (object); __tornado_value(__new) = (value); \
     __c11_atomic_store(__object, __new, (order)); })
#define atomic_load_explicit(object, order) \
  ({ __auto_type __object = (object); __tornado_value(__old); \
     __old = __c11_atomic_load(__object, (order)); __old; })
#define atomic_exchange_explicit(object, value, order) \
  ({ __auto_type __object = (object); __tornado_value(__new) = (value); __tornado_value(__old); \
     __old = __c11_atomic_exchange(__object, __new, (order)); __old; })
#define atomic_init(object, value) atomic_store_explicit(object, value, __ATOMIC_RELAXED)
#define atomic_store(...) atomic_store_explicit(__VA_ARGS__, __ATOMIC_SEQ_CST)
#define atomic_load(object) atomic_load_explicit(object, __ATOMIC_SEQ_CST)
#define atomic_exchange(...) atomic_exchange_explicit(__VA_ARGS__, __ATOMIC_SEQ_CST)
#define __tornado_fetch(how, object, value, order) __c11_atomic_fetch_##how(object, value, order)
#define atomic_fetch_add_explicit(...) __tornado_fetch(add, __VA_ARGS__)
#define atomic_fetch_sub_explicit(...) __tornado_fetch(sub, __VA_ARGS__)
#define atomic_fetch_and_explicit(...) __tornado_fetch(and, __VA_ARGS__)
#define atomic_fetch_or_explicit(...) __tornado_fetch(or, __VA_ARGS__)
#define atomic_fetch_xor_explicit(...) __tornado_fetch(xor, __VA_ARGS__)
#endif
)";

bool isFromGcc(std::string_view preprocessed) {
  return contains(preprocessed, "\"<command-line>\"");
}

// Clang searches its resource folder between -isystem and -idirafter, so it takes the very place of
// the host's internal folder, which still serves headers that Clang lacks.
void addFolders(Words &flags, const HostView &view, std::string_view preprocessed,
                TemporaryFolder &temporaries) {
  flags.emplace_back("-nostdlibinc");
  addOpenMpHeader(flags, preprocessed, temporaries);
  Words internal;
  for (const IncludeFolder &folder : view.folders) {
    if (folder.kind == Kind::Internal)
      internal.push_back(folder.path);
    else if (folder.kind == Kind::System)
      append(flags, {internal.empty() ? "-isystem" : "-idirafter", folder.path});
    else
      append(flags, {folder.kind == Kind::Quote ? "-iquote" : "-I", folder.path});
  }
  const bool usesAtomics = contains(preprocessed, "/stdatomic.h\"");
  if (usesAtomics && isFromGcc(preprocessed)) {
    const fs::path folder = temporaries.newPath("atomics");
    fs::create_directory(folder);
    writeFile(folder / "stdatomic.h", atomicsForGcc);
    // The frontend knows a compiler's own folder by this header.
    writeFile(folder / "varargs.h", "#include_next <varargs.h>\n");
    append(flags, {"-isystem", folder});
  }
  for (const std::string &folder : internal)
    append(flags, {"-idirafter", usesAtomics ? withoutAtomicsHeader(folder, temporaries) : folder});
}

/// Spells gcc's extensions in Clang's terms, where Clang must read text that was meant for gcc: its
/// omp.h, or system headers inside a source that gcc has preprocessed.
void addGccDialect(Words &flags, const HostView &view, std::string_view preprocessed) {
  if (!isFromGcc(preprocessed))
    return;
  const bool readsGccOutput = view.folders.empty();
  if (readsGccOutput || contains(preprocessed, "/omp.h\""))
    flags.emplace_back("-D__malloc__(...)=__malloc__");
  if (readsGccOutput && view.language == Language::C)
    append(flags, {"-D_Float32=float", "-D_Float64=double", "-D_Float32x=double",
                   "-D_Float64x=long double", "-D_Float128=__float128"});
}

} // namespace

Words clangFlagsFor(const Invocation &invocation, const HostView &view,
                    TemporaryFolder &temporaries) {
  // Clang 19 makes errors of these, where older compilers warn. The host has had its say already.
  Words flags = {"-Wno-implicit-function-declaration",
                 "-Wno-implicit-int",
                 "-Wno-int-conversion",
                 "-Wno-incompatible-function-pointer-types",
                 "-Wno-return-type",
                 "-Wno-return-mismatch",
                 "-Wno-c++11-narrowing",
                 "-Wno-register",
                 "-Wno-reserved-user-defined-literal",
                 "-Wno-enum-constexpr-conversion",
                 "-Wno-invalid-constexpr",
                 "-Wno-non-pod-varargs"};
  if (!view.triple.empty() && isForeignTriple(view.triple))
    flags.push_back("--target=" + view.triple);
  if (const auto standard = defaultStandard(view); standard && !invocation.has({"-ansi"}))
    flags.push_back("-std=" + *standard);
  for (const std::string name : {"_OPENMP", "_OPENACC"})
    if (const auto version = view.macros.find(name); version != view.macros.end())
      flags.push_back("-D" + name + '=' + version->second);
  addIdentity(flags, view);
  addArithmetic(flags, view);
  addUsersFlags(flags, invocation, view.language);
  addHostsFlags(flags, view);
  if (invocation.has({"-march="}))
    addProcessorFeatures(flags, view);

  const MappedFile preprocessed(view.preprocessed);
  addGccDialect(flags, view, preprocessed.text());
  if (!view.folders.empty())
    addFolders(flags, view, preprocessed.text(), temporaries);
  return flags;
}

std::optional<std::string> plainObjectReason(const Invocation &invocation, const HostView &view) {
  // There is no runtime for another machine to link with.
  if (view.hasForeignTarget(invocation))
    return "the target " + view.triple;
  // The map would describe the temporary file that holds the glue.
  if (const Argument *mapping =
          invocation.findLast({"-fcoverage-mapping", "-fno-coverage-mapping"});
      mapping && mapping->name == "-fcoverage-mapping")
    return "the flag -fcoverage-mapping";
  // It takes all that an uninstrumented library writes for uninitialised.
  for (const Argument &argument : invocation.arguments())
    if (argument.name.starts_with("-fsanitize=") && contains(argument.name, "memory"))
      return "the flag -fsanitize=memory";
  return std::nullopt;
}

std::optional<std::string> hostOnlyReason(const Invocation &invocation, const HostView &view) {
  if (const auto flag = hostOnlyFlag(invocation))
    return flag;
  if (const auto flag = hostOnlyFlag(Invocation(view.ownOptions, false)))
    return flag;
  // 16 says that even half precision is computed in its own type.
  if (const long method = view.number("__FLT_EVAL_METHOD__"); method != 0 && method != 16)
    return "arithmetic in excess precision";
  return plainObjectReason(invocation, view);
}

} // namespace tornado::driver
