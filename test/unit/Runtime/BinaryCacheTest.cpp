#include "Device/BinaryCache.h"
#include "ChildProcess.h"

#include <catch2/catch.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <sys/resource.h>

using namespace tornado::runtime;
namespace fs = std::filesystem;

namespace {

struct CacheFixture {
  CacheFixture() {
    std::string pattern = fs::temp_directory_path() / "tornado-cache-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()));
    root = pattern;
    directory = root / "nested" / "cache";
  }
  ~CacheFixture() {
    std::error_code ignored;
    fs::remove_all(root, ignored);
  }

  fs::path root, directory;
  std::string key = BinaryCache::keyOf({"source", "options"});
};

} // namespace

TEST_CASE_METHOD(CacheFixture, "The cache is private and returns what was stored", "[runtime]") {
  BinaryCache(directory).store(key, "binary");
  CHECK(BinaryCache(directory).load(key) == "binary");
  CHECK_FALSE(BinaryCache(directory).load(BinaryCache::keyOf({"sourceoptions", ""})));
  CHECK(fs::status(directory).permissions() == fs::perms::owner_all);
}

TEST_CASE_METHOD(CacheFixture, "A damaged cache entry is a miss", "[runtime]") {
  BinaryCache cache(directory);
  cache.store(key, "binary");
  fs::path entry = fs::directory_iterator(directory)->path();
  fs::resize_file(entry, fs::file_size(entry) - 1);
  CHECK_FALSE(cache.load(key));
}

TEST_CASE_METHOD(CacheFixture, "An unwritable cache is harmless", "[runtime]") {
  std::ofstream(root / "nested") << "a file in the way";
  BinaryCache cache(directory);
  cache.store(key, "binary");
  CHECK_FALSE(cache.load(key));
}

TEST_CASE_METHOD(CacheFixture, "An entry too large for the cache displaces nothing", "[runtime]") {
  BinaryCache cache(directory, {2500});
  cache.store(key, "binary");
  cache.store(BinaryCache::keyOf({"large"}), std::string(3000, 'x'));
  CHECK(cache.load(key) == "binary");
  CHECK_FALSE(cache.has(BinaryCache::keyOf({"large"})));
}

TEST_CASE_METHOD(CacheFixture, "The cache keeps within the limit on a file's size", "[runtime]") {
  CHECK(tornado::test::statusOfChild([&] {
          const rlimit limit{1000, 1000};
          int status = setrlimit(RLIMIT_FSIZE, &limit);
          BinaryCache(directory).store(key, std::string(1000, 'x'));
          return status;
        }) == 0);
}

TEST_CASE_METHOD(CacheFixture, "The cache evicts only its own files", "[runtime]") {
  BinaryCache cache(directory, {2500});
  REQUIRE(cache.prepare());
  std::ofstream(directory / "notes.kernel") << std::string(5000, 'x');
  for (const char *source : {"a", "b", "c", "d"})
    cache.store(BinaryCache::keyOf({source}), std::string(1000, 'x'));
  CHECK(fs::exists(directory / "notes.kernel"));
  CHECK(std::distance(fs::directory_iterator(directory), {}) == 3);
}
