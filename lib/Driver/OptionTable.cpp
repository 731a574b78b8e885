#include "tornado/Driver/OptionTable.h"

namespace tornado::driver {

using enum OptionForm;

static constexpr OptionSpec options[] = {
    // What to build.
    {"-c", Flag, NotForPreprocessing},
    {"--compile", Flag, NotForPreprocessing, "-c"},
    {"-S", Flag, NotForPreprocessing},
    {"--assemble", Flag, NotForPreprocessing, "-S"},
    {"-fsyntax-only", Flag, NotForPreprocessing},
    {"-o", JoinedOrSeparate, NotForPreprocessing},
    {"-x", JoinedOrSeparate, NotForPreprocessing},
    {"--output", EqualsOrSeparate, NotForPreprocessing, "-o"},
    {"--language", EqualsOrSeparate, NotForPreprocessing, "-x"},
    {"-E", Flag, BuildsNothing},
    {"--preprocess", Flag, BuildsNothing},
    {"-M", Flag, BuildsNothing},
    {"-MM", Flag, BuildsNothing},
    {"-###", Flag, BuildsNothing},
    {"--version", Flag, BuildsNothing},
    {"-dumpversion", Flag, BuildsNothing},
    {"-dumpfullversion", Flag, BuildsNothing},
    {"-dumpmachine", Flag, BuildsNothing},
    {"-dumpspecs", Flag, BuildsNothing},
    {"--target-help", Flag, BuildsNothing},
    {"--analyze", Flag, BuildsNothing},
    {"--precompile", Flag, BuildsNothing},
    {"-emit-ast", Flag, BuildsNothing},
    {"-cc1", Flag, BuildsNothing},
    {"-cc1as", Flag, BuildsNothing},
    {"--help", Joined, BuildsNothing},
    {"-print-", Joined, BuildsNothing},
    {"--print-", Joined, BuildsNothing},

    // Records of the compile.
    {"-MD", Flag, WritesRecord},
    {"--write-dependencies", Flag, WritesRecord, "-MD"},
    {"-MMD", Flag, WritesRecord},
    {"--write-user-dependencies", Flag, WritesRecord, "-MMD"},
    {"-MP", Flag, WritesRecord},
    {"-MG", Flag, WritesRecord},
    {"-H", Flag, WritesRecord},
    {"-fpch-deps", Flag, WritesRecord},
    {"-MF", JoinedOrSeparate, WritesRecord},
    {"-MT", JoinedOrSeparate, WritesRecord},
    {"-MQ", JoinedOrSeparate, WritesRecord},
    {"-MJ", JoinedOrSeparate, WritesRecord},
    {"--serialize-diagnostics", Separate, WritesRecord},
    {"-aux-info", Separate, WritesRecord},

    // The form of preprocessed output.
    {"-P", Flag, NotForPreprocessing},
    {"-C", Flag, NotForPreprocessing},
    {"-CC", Flag, NotForPreprocessing},
    {"-dD", Flag, NotForPreprocessing},
    {"-dI", Flag, NotForPreprocessing},
    {"-dM", Flag, NotForPreprocessing},
    {"-dN", Flag, NotForPreprocessing},
    {"-dU", Flag, NotForPreprocessing},
    {"-v", Flag, NotForPreprocessing},
    {"-fdebug-cpp", Flag, NotForPreprocessing},
    {"-fpch-preprocess", Flag, NotForPreprocessing},
    {"-frewrite-includes", Flag, NotForPreprocessing},
    {"-fuse-line-directives", Flag, NotForPreprocessing},
    {"-fminimize-whitespace", Flag, NotForPreprocessing},
    {"-emit-llvm", Flag, NotForPreprocessing},
    {"-save-temps", Joined, NotForPreprocessing},
    {"--save-temps", Joined, NotForPreprocessing},
    {"-ftime-trace", Joined, NotForPreprocessing},
    {"-fdirectives-only", Flag, NotForPreprocessing | NotForGlue},

    // Warnings.
    {"-Werror", Joined, NotForPreprocessing | NotForGlue},
    {"-pedantic-errors", Flag, NotForPreprocessing | NotForGlue},
    {"--pedantic-errors", Flag, NotForPreprocessing | NotForGlue},
    {"--no-warnings", Flag, 0, "-w"},

    // The preprocessor. Clang gets its include folders from the host's own search list.
    {"-D", JoinedOrSeparate, ForClang},
    {"-U", JoinedOrSeparate, ForClang},
    {"--define-macro", EqualsOrSeparate, ForClang, "-D"},
    {"--undefine-macro", EqualsOrSeparate, ForClang, "-U"},
    {"--sysroot", EqualsOrSeparate, ForClang},
    {"-I", JoinedOrSeparate},
    {"-iquote", JoinedOrSeparate},
    {"-isystem", JoinedOrSeparate},
    {"-idirafter", JoinedOrSeparate},
    {"-include", JoinedOrSeparate},
    {"-imacros", JoinedOrSeparate},
    {"-iprefix", JoinedOrSeparate},
    {"-iwithprefix", JoinedOrSeparate},
    {"-iwithprefixbefore", JoinedOrSeparate},
    {"-isysroot", JoinedOrSeparate},
    {"-imultilib", JoinedOrSeparate},
    {"-A", JoinedOrSeparate},
    {"--include-directory", EqualsOrSeparate, 0, "-I"},
    {"--include", EqualsOrSeparate, 0, "-include"},
    {"--imacros", EqualsOrSeparate, 0, "-imacros"},
    {"-include-pch", Separate},
    {"-cxx-isystem", Separate},
    {"-isystem-after", Separate},
    {"-ivfsoverlay", Separate},
    {"-Xpreprocessor", Separate},
    {"-undef", Flag, ForClang},
    {"-trigraphs", Flag, ForClang},
    {"-pthread", Flag, ForClang},
    {"-fmacro-prefix-map=", Joined, ForClang},
    {"-ffile-prefix-map=", Joined, ForClang},
    {"-finput-charset=", Joined, NotForGlue},

    // The language.
    {"-std=", Joined, ForClang},
    {"-O", Joined, ForClang},
    {"-fconstexpr-depth=", Joined, ForClang},
    {"-ftemplate-depth=", Joined, ForClang},
    {"-fvisibility=", Joined, ForClang},
    {"-fno-builtin-", Joined, ForClang},
    {"-fpack-struct=", Joined, ForClang},
    {"-ffp-contract=", Joined, ForClang},
    {"-march=", Joined, ForClang},
    {"--std", EqualsOrSeparate, ForClang, "-std="},
    {"-ansi", Flag, ForClang},
    {"-ffreestanding", Flag, ForClang},
    {"-fsigned-char", Negatable, ForClang},
    {"-funsigned-char", Negatable, ForClang},
    {"-fshort-enums", Negatable, ForClang},
    {"-fshort-wchar", Negatable, ForClang},
    {"-fpack-struct", Negatable, ForClang},
    {"-fwrapv", Negatable, ForClang},
    {"-fstrict-overflow", Negatable, ForClang},
    {"-fstrict-aliasing", Negatable, ForClang},
    {"-fstrict-enums", Negatable, ForClang},
    {"-fdelete-null-pointer-checks", Negatable, ForClang},
    {"-fexceptions", Negatable, ForClang},
    {"-frtti", Negatable, ForClang},
    {"-fms-extensions", Negatable, ForClang},
    {"-fchar8_t", Negatable, ForClang},
    {"-fcoroutines", Negatable, ForClang},
    {"-fsized-deallocation", Negatable, ForClang},
    {"-faligned-new", Negatable, ForClang},
    {"-fthreadsafe-statics", Negatable, ForClang},
    {"-faccess-control", Negatable, ForClang},
    {"-fgnu-keywords", Negatable, ForClang},
    {"-fgnu89-inline", Negatable, ForClang},
    {"-fasm", Negatable, ForClang},
    {"-fbuiltin", Negatable, ForClang},
    {"-fcommon", Negatable, ForClang},
    {"-fdollars-in-identifiers", Negatable, ForClang},
    {"-flax-vector-conversions", Negatable, ForClang},
    {"-fPIC", Negatable, ForClang},
    {"-fpic", Negatable, ForClang},
    {"-fPIE", Negatable, ForClang},
    {"-fpie", Negatable, ForClang},
    {"-mms-bitfields", Negatable, ForClang},
    {"-fno-operator-names", Flag, ForClang},
    {"-fno-elide-constructors", Flag, ForClang},

    // Floating point. The host's macros tell how far it is relaxed.
    {"-fcx-limited-range", Negatable, ForClang},
    {"-fcx-fortran-rules", Negatable, ForClang},

    // Processor features, whose macros select code.
    {"-mmmx", Negatable, ForClang},
    {"-msse", Negatable, ForClang},
    {"-msse2", Negatable, ForClang},
    {"-msse3", Negatable, ForClang},
    {"-mssse3", Negatable, ForClang},
    {"-msse4", Negatable, ForClang},
    {"-msse4a", Negatable, ForClang},
    {"-msse4.1", Negatable, ForClang},
    {"-msse4.2", Negatable, ForClang},
    {"-mavx", Negatable, ForClang},
    {"-mavx2", Negatable, ForClang},
    {"-mavx512f", Negatable, ForClang},
    {"-mavx512cd", Negatable, ForClang},
    {"-mavx512vl", Negatable, ForClang},
    {"-mavx512bw", Negatable, ForClang},
    {"-mavx512dq", Negatable, ForClang},
    {"-mavx512ifma", Negatable, ForClang},
    {"-mavx512vbmi", Negatable, ForClang},
    {"-mavx512vbmi2", Negatable, ForClang},
    {"-mavx512vnni", Negatable, ForClang},
    {"-mavx512bf16", Negatable, ForClang},
    {"-mavx512fp16", Negatable, ForClang},
    {"-mavx512bitalg", Negatable, ForClang},
    {"-mavx512vpopcntdq", Negatable, ForClang},
    {"-mavxvnni", Negatable, ForClang},
    {"-mfma", Negatable, ForClang},
    {"-mfma4", Negatable, ForClang},
    {"-mf16c", Negatable, ForClang},
    {"-mbmi", Negatable, ForClang},
    {"-mbmi2", Negatable, ForClang},
    {"-mlzcnt", Negatable, ForClang},
    {"-mpopcnt", Negatable, ForClang},
    {"-maes", Negatable, ForClang},
    {"-mvaes", Negatable, ForClang},
    {"-mpclmul", Negatable, ForClang},
    {"-mvpclmulqdq", Negatable, ForClang},
    {"-mgfni", Negatable, ForClang},
    {"-msha", Negatable, ForClang},
    {"-madx", Negatable, ForClang},
    {"-mcx16", Negatable, ForClang},
    {"-mcrc32", Negatable, ForClang},
    {"-mmovbe", Negatable, ForClang},
    {"-mrdrnd", Negatable, ForClang},
    {"-mrdseed", Negatable, ForClang},

    // Meanings that only the host can give.
    {"-fsingle-precision-constant", Negatable, HostOnly},
    {"-ftrapv", Negatable, HostOnly},
    {"-frounding-math", Negatable, HostOnly},
    {"-fsignaling-nans", Negatable, HostOnly},
    {"-fnon-call-exceptions", Negatable, HostOnly},
    {"-funsigned-bitfields", Negatable, HostOnly},
    {"-fplan9-extensions", Negatable, HostOnly},
    {"-fno-signed-bitfields", Flag, HostOnly},
    {"-mlong-double-64", Flag, HostOnly},
    {"-mlong-double-128", Flag, HostOnly},
    {"-mfpmath=387", Flag, HostOnly},
    {"-mfpmath=both", Flag, HostOnly},
    {"-mfpmath=sse+387", Flag, HostOnly},
    {"-mfpmath=sse,387", Flag, HostOnly},
    {"-mfpmath=387+sse", Flag, HostOnly},
    {"-mfpmath=387,sse", Flag, HostOnly},
    {"-fsso-struct=big-endian", Flag, HostOnly},
    {"-ffp-model=strict", Flag, HostOnly},
    {"-traditional-cpp", Flag, HostOnly},
    {"-fexec-charset=", Joined, HostOnly},
    {"-fwide-exec-charset=", Joined, HostOnly},
    {"-m16", Flag, ForClang | HostOnly | ForeignAbi},
    {"-m32", Flag, ForClang | HostOnly | ForeignAbi},
    {"-mx32", Flag, ForClang | HostOnly | ForeignAbi},
    {"-target", Separate, 0, "--target"},
    {"--target", EqualsOrSeparate},

    // Linking.
    {"-l", JoinedOrSeparate, LinkerInput | NotForPreprocessing},
    {"-L", JoinedOrSeparate, NotForPreprocessing},
    {"-T", JoinedOrSeparate, NotForPreprocessing},
    {"-Xlinker", Separate, NotForPreprocessing},
    {"-u", Separate, NotForPreprocessing},
    {"-e", Separate, NotForPreprocessing},
    {"-z", Separate, NotForPreprocessing},
    {"-rpath", Separate, NotForPreprocessing},
    {"--entry", Separate, NotForPreprocessing},
    {"--for-linker", Separate, NotForPreprocessing},
    {"-Wl,", Joined, NotForPreprocessing},
    {"--static", Flag, 0, "-static"},
    {"--shared", Flag, 0, "-shared"},

    // Others whose value must not be taken for an input file.
    {"-B", JoinedOrSeparate},
    {"--param", EqualsOrSeparate},
    {"-specs", EqualsOrSeparate},
    {"--specs", EqualsOrSeparate},
    {"--config", EqualsOrSeparate},
    {"-Xassembler", Separate},
    {"-Xclang", Separate},
    {"-mllvm", Separate},
    {"-arch", Separate},
    {"-dumpbase", Separate},
    {"-dumpbase-ext", Separate},
    {"-dumpdir", Separate},
    {"-wrapper", Separate},
    {"-gcc-toolchain", Separate},
    {"-resource-dir", Separate},
};

/// Whether `argument` is `-fno-name` for `-fname`, or the same with `-m`.
static bool negates(std::string_view argument, std::string_view name) {
  return argument.starts_with(name.substr(0, 2)) && argument.substr(2).starts_with("no-") &&
         argument.substr(5) == name.substr(2);
}

static bool matches(const OptionSpec &option, std::string_view argument) {
  switch (option.form) {
  case Flag:
  case Separate:
    return argument == option.name;
  case Joined:
  case JoinedOrSeparate:
    return argument.starts_with(option.name);
  case EqualsOrSeparate:
    return argument.substr(0, argument.find('=')) == option.name;
  case Negatable:
    return argument == option.name || negates(argument, option.name);
  }
  return false;
}

const OptionSpec *findOption(std::string_view argument) {
  const OptionSpec *best = nullptr;
  for (const OptionSpec &option : options)
    if (matches(option, argument) && (!best || option.name.size() > best->name.size()))
      best = &option;
  return best;
}

} // namespace tornado::driver
