#include "tornado/Driver/ClangFlags.h"

#include <catch2/catch.hpp>

using namespace tornado::driver;

static Words flagsFor(std::string_view line, const HostView &view = {}) {
  TemporaryFolder temporaries;
  Words flags = clangFlagsFor(Invocation(splitQuoted(line), false), view, temporaries);
  std::erase_if(flags, [](const std::string &flag) { return flag.starts_with("-Wno-"); });
  return flags;
}

TEST_CASE("Clang gets the flags that change meaning, and no others", "[driver]") {
  CHECK(flagsFor("-D A=1 -fipa-pta -O2 -fno-rtti -mavx2 -mavx256-split-unaligned-load -Wall a.c") ==
        Words{"-DA=1", "-O2", "-fno-rtti", "-mavx2"});
  CHECK(flagsFor("-std=c++17 -Wp,-UB --std c11 a.c") == Words{"-UB", "-std=c11"});
}

TEST_CASE("Clang gets the host's defaults", "[driver]") {
  HostView view;
  view.language = Language::Cxx;
  view.readMacros("#define __cplusplus 201402L\n#define _OPENMP 201811\n");
  CHECK(flagsFor("-fopenmp a.cpp", view) == Words{"-std=gnu++14", "-D_OPENMP=201811"});
}

TEST_CASE("the host's reading of its options prevails", "[driver]") {
  HostView view;
  view.readMacros("#define __CHAR_BIT__ 8\n#define __CHAR_UNSIGNED__ 1\n"
                  "#define __FINITE_MATH_ONLY__ 0\n#define __VERSION__ \"12 beta\"\n");
  view.readCommands("Target: x86_64\n /lib/cc1 -D \"X=a -ftrapv\" -mshstk -Ofast -O2 -fwrapv\n");
  CHECK(flagsFor("--unsigned-char --wrapv a.c", view) ==
        Words{"-D__tornado_host__VERSION__=\"12 beta\"", "-fdenormal-fp-math=dynamic", "-O3", "-O2",
              "-fwrapv", "-funsigned-char"});
  CHECK_FALSE(hostOnlyReason(Invocation({"a.c"}, false), view));
  view.readCommands(" /lib/cc1 -ftrapv\n");
  CHECK(hostOnlyReason(Invocation({"--trapv", "a.c"}, false), view) == "the flag -ftrapv");
}

TEST_CASE("Clang's own headers take the place of the host's", "[driver]") {
  HostView view;
  view.readVerboseOutput(" /lib/cc1 -E -I /mpi a.c\n"
                         "#include \"...\" search starts here:\n /quote\n"
                         "#include <...> search starts here:\n"
                         " /mpi\n /c++\n /gcc/include-fixed\n /libc\n"
                         "End of search list.\n",
                         Invocation({"a.c"}, false));
  CHECK(flagsFor("a.c", view) == splitQuoted("-nostdlibinc -iquote /quote -I /mpi -isystem /c++ "
                                             "-idirafter /libc -idirafter /gcc/include-fixed"));
}

TEST_CASE("flags that a kernel cannot follow are named", "[driver]") {
  const auto reasonFor = [](std::string_view line) {
    return hostOnlyReason(Invocation(splitQuoted(line), false), {}).value_or("none");
  };
  CHECK(reasonFor("-O2 -ftrapv") == "the flag -ftrapv");
  CHECK(reasonFor("-m32") == "the flag -m32");
  CHECK(reasonFor("-fexec-charset=IBM1047") == "the flag -fexec-charset=IBM1047");
  CHECK(reasonFor("-ftrapv -fno-trapv -fno-rounding-math -fexec-charset=UTF-8") == "none");
}
