#include "Support/ConfigFile.h"
#include "Support/PropertyList.h"
#include "Support/PropertySources.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;
using Catch::Contains;
using Sizes = std::array<std::size_t, 3>;

static PropertySources sourcesOf(std::string_view list, std::string_view file = "") {
  return {"gpu", parsePropertyList(list), parseConfig(file, "a.toml")};
}

static Properties resolve(std::string_view list, std::string_view file = "") {
  return sourcesOf(list, file).resolve({"s", "t", "l"}, nullptr);
}

TEST_CASE("Property values ignore case and blanks", "[runtime]") {
  Properties set = resolve(" Device = H100 ,scheme=COARSE,, mode=Out_Of_Order, local=16 X 4,"
                           "threads=100,memory-limit=1.5 gb,build_options=-DN=Big,");
  CHECK(set.device == "h100");
  CHECK(set.scheme == Scheme::Coarse);
  CHECK(set.mode == Mode::OutOfOrder);
  CHECK(set.local == Sizes{16, 4, 1});
  CHECK(set.threads == 100);
  CHECK(set.memoryLimit == 1'500'000'000);
  CHECK(set.buildOptions == "-DN=Big");
  CHECK(resolve("memory_limit=512MiB").memoryLimit == 512 << 20);
  CHECK(resolve("memory_limit=2k").memoryLimit == 2048);
  CHECK(resolve("memory_limit=2\u00A0kB").memoryLimit == 2000);
  CHECK(resolve("memory_limit=4096").memoryLimit == 4096);
  CHECK(resolve("local=8,l.local=auto").local == Sizes{});
}

TEST_CASE("A tile is up to three sizes, auto or off", "[runtime]") {
  CHECK(resolve("tile=128 X 64x16").tile == Sizes{128, 64, 16});
  CHECK(resolve("tile=128").tile == Sizes{128, 0, 0});
  CHECK(resolve("", "l.tile = [64, 128, 8]").tile == Sizes{64, 128, 8});
  CHECK(!resolve("tile=64x64,l.tile=Off").mayTile);
  CHECK(resolve("tile=off,l.tile=64").mayTile);
  Properties automatic = resolve("tile=off,t.tile=8x8,l.tile=auto");
  CHECK((automatic.mayTile && automatic.tile == Sizes{}));
  for (const char *bad : {"tile=", "tile=0", "tile=8x", "tile=8x0x8", "tile=1x2x3x4", "tile=on"})
    CHECK_THROWS_WITH(resolve(bad), Contains("rows, columns and steps"));
  for (const char *bad : {"tile = []", "tile = [1, 2, 3, 4]", "tile = [8, -1]", "tile = [1.5]"})
    CHECK_THROWS_WITH(resolve("", bad), Contains("a.toml:1: ") && Contains("'tile'"));
}

TEST_CASE("A library is on, off or left to Tornado", "[runtime]") {
  CHECK(resolve("library=ON").library == Switch::On);
  CHECK(resolve("", "library = 'off'").library == Switch::Off);
  CHECK(resolve("library=on,l.library=auto").library == Switch::Automatic);
}

TEST_CASE("A kernel has a file, a device and a grid", "[runtime]") {
  using Grid = std::vector<KernelSetting::Size>;
  KernelSetting set = resolve("kernel=My Fast.cl,kernel_device=H100,kernel_grid=Nx/4  7 n").kernel;
  CHECK(set.file == "My Fast.cl");
  CHECK(set.device == "h100");
  CHECK(set.grid == Grid{{"Nx", 0, 4}, {"", 7, 1}, {"n", 0, 1}});
  CHECK(resolve("kernel=a.cl,l.kernel=auto") == resolve(""));
  for (std::string bad : {"", "n/0", "n/", "/2", "n*2", "-1", "a b c d"})
    CHECK_THROWS_WITH(resolve("kernel_grid=" + bad), Contains("up to three numbers or names"));
}

TEST_CASE("Build options may hold blanks, commas and equals signs", "[runtime]") {
  Properties bare = resolve("build_options=-DV=f(1,2) -DW=3,-w,t.scheme=fine");
  CHECK(bare.buildOptions == "-DV=f(1,2) -DW=3,-w");
  CHECK(bare.scheme == Scheme::Fine);
  Properties quoted = resolve("build_options='-DV=a,mode=b' ,threads=2");
  CHECK(quoted.buildOptions == "-DV=a,mode=b");
  CHECK(quoted.threads == 2);
}

TEST_CASE("A bad property is named, with the nearest valid one", "[runtime]") {
  CHECK_THROWS_WITH(resolve("s.devcie=cpu"),
                    "TORNADO_SET: unknown key 'devcie'; did you mean 'device'?");
  CHECK_THROWS_WITH(resolve("", "\n[other]\nscheme = 'course'"),
                    "a.toml:3: 'course' is not a valid value of 'scheme'; did you mean 'coarse'?");
  CHECK_THROWS_WITH(resolve("memory_limit=1 MiBs"), Contains("did you mean 'MiB'"));
  CHECK_THROWS_WITH(resolve("build_options=-w,shceme=fine"), Contains("'scheme'"));
  CHECK_THROWS_WITH(resolve("local=16,4"), Contains("'4' is not of the form"));
  CHECK_THROWS_WITH(resolve("s..device=cpu"), Contains("'s..device' is not of the form"));
  CHECK_THROWS_WITH(resolve("build_options='-w"), Contains("closing quotation mark"));
  for (const char *bad : {"device=", "local=0", "local=16x", "local=1x2x3x4", "local=-1",
                          "local=65536", "threads=-1", "threads=1.5", "memory_limit=-1",
                          "memory_limit=0.5", "memory_limit=MiB", "memory_limit=1e30"})
    CHECK_THROWS_WITH(resolve(bad), Contains("is not a valid value"));
}

TEST_CASE("The more specific property wins, whatever its source", "[runtime]") {
  const std::vector<std::string> rising = {"", "s.", "t.", "l.", "s.t.", "s.l.", "s.t.l."};
  for (std::size_t high = 0; high < rising.size(); high++)
    for (std::size_t low = 0; low < high; low++) {
      PropertySet program;
      program.set(rising[high] + "device", "high", "the program");
      Properties found = sourcesOf(rising[low] + "device=low").resolve({"s", "t", "l"}, &program);
      CHECK(found.device == "high");
      CHECK(found.deviceOrigin == "the program");
    }
  CHECK(resolve("other.device=cpu,t.s.device=cpu").device == "gpu");
  CHECK(resolve("").deviceOrigin == "TORNADO_DEVICE");
  CHECK(sourcesOf("s.l.threads=1,l.threads=2").resolve({"s", "", "l"}, nullptr).threads == 1);
}

TEST_CASE("TORNADO_SET beats the file, which beats the program", "[runtime]") {
  PropertySet program;
  for (const char *path : {"t.l.threads", "t.l.local", "t.l.memory_limit"})
    program.set(path, "1", "the program");
  Properties found = sourcesOf("s.l.threads=3", "[t.l]\nthreads = 2\nlocal = 2")
                         .resolve({"s", "t", "l"}, &program);
  CHECK(found.threads == 3);
  CHECK(found.local[0] == 2);
  CHECK(found.memoryLimit == 1);
}

TEST_CASE("A settings file takes TOML's forms of keys and values", "[runtime]") {
  PropertySources sources = sourcesOf("", "\xEF\xBB\xBFmode = 'Blocking'\r\n"
                                          "s0.t1.local = [8, 2]\r\n"
                                          "\"s0.memory_limit\" = 1.5e3\r\n"
                                          "[\"main#2\"] # café\r\n"
                                          "device = 1\r\n"
                                          "build_options = ['-DA', '-w']\r\n");
  Properties found = sources.resolve({"s0", "t1", "main#2"}, nullptr);
  CHECK(found.mode == Mode::Blocking);
  CHECK(found.local == Sizes{8, 2, 1});
  CHECK(found.memoryLimit == 1500);
  CHECK(found.device == "1");
  CHECK(found.deviceOrigin == "a.toml:5");
  CHECK(found.buildOptions == "-DA -w");
}

TEST_CASE("A malformed or missing settings file is explained", "[runtime]") {
  CHECK_THROWS_WITH(resolve("", "\nlocal = 16x4 # wide"),
                    Contains("a.toml:2: not valid TOML") && Contains("as in \"16x4\""));
  CHECK_THROWS_WITH(resolve("", "\n# caf\xE9\n"), Contains("a.toml: line 2 is not text in UTF-8"));
  CHECK_THROWS_WITH(resolve("", "[main#2]"), Contains("needs quotes"));
  CHECK_THROWS_WITH(resolve("", "device = true"), Contains("a.toml:1: the value of 'device'"));
  for (const char *bad : {"[=]", "[.a]", "[größe]", "[\n", "local = [}", "device = 'a"})
    CHECK_THROWS_WITH(resolve("", bad), Contains("a.toml:1: not valid TOML"));
  CHECK_THROWS_WITH(readConfigFile("/nonexistent/a.toml"), Contains("'/nonexistent/a.toml': No"));
  CHECK_THROWS_WITH(readConfigFile("/"), Contains("directory"));
}

TEST_CASE("A letter beyond ASCII is no blank in a settings file", "[runtime]") {
  CHECK_THROWS_WITH(resolve("", "threadsÚ = 1"), Contains("a.toml:1: not valid TOML"));
  CHECK(resolve("", "build_options = \"\"\"-w \\\n Ú\"\"\"").buildOptions == "-w Ú");
}

TEST_CASE("A settings file past a limit is refused with that limit", "[runtime]") {
  std::string deepKey;
  for (int level = 0; level < 100000; ++level)
    deepKey += "a.";
  CHECK_THROWS_WITH(resolve("", '\n' + deepKey + "threads = 1"),
                    Contains("a.toml:2: a line may have at most 256 dots"));
  CHECK_THROWS_WITH(resolve("", "local = " + std::string(17, '[')), Contains("depth of 16"));
  CHECK_THROWS_WITH(resolve("", '[' + std::string(1025, 'a') + ']'), Contains("1024 bytes"));
  CHECK_THROWS_WITH(readConfigFile("/dev/zero"), Contains("at most 1 MiB"));
}

TEST_CASE("A name that matches nothing is reported once", "[runtime]") {
  PropertySources sources =
      sourcesOf("s0.jacobbi.threads=1,s0.t1.threads=1,t1.s0.threads=1", "jacobbi.local = 2");
  sources.see({"s0", "t1", "jacobi"});
  std::vector<std::string> messages = sources.unmatched();
  REQUIRE(messages.size() == 2);
  CHECK(messages[0] == "TORNADO_SET: 'jacobbi' matches no schedule, task or loop that ran; "
                       "did you mean 'jacobi'?");
  CHECK_THAT(messages[1], Contains("'t1.s0' matches no"));
}

TEST_CASE("A name still matches after many others, and with a dot in it", "[runtime]") {
  PropertySources sources = sourcesOf("v1.2.last.threads=7");
  for (int i = 0; i < 2000; i++)
    sources.see({std::to_string(i), "", "loop"});
  sources.see({"v1.2", "last", "loop"});
  CHECK(sources.unmatched().empty());
  CHECK(sources.resolve({"v1.2", "last", "loop"}, nullptr).threads == 7);
}
