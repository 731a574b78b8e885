#include "Device/BuildLog.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("a log that ignores the line directive gets the file's name and lines") {
  const std::string source = lineDirectiveFor("a \"b\".cl") + "kernel";
  CHECK(withUsersPlaces("<kernel>:2:44: error: x\n<kernel>:10:1: note", source) ==
        "a \"b\".cl:1:44: error: x\na \"b\".cl:9:1: note");
  CHECK(withUsersPlaces("<kernel>:3:", lineDirectiveFor("<kernel>:7")) == "<kernel>:7:2:");
}

TEST_CASE("other logs stay as they are") {
  CHECK(withUsersPlaces("<kernel>:2:44: error", "kernel void f()") == "<kernel>:2:44: error");
  CHECK(withUsersPlaces("k.cl:2: <kernel>:", lineDirectiveFor("k.cl")) == "k.cl:2: <kernel>:");
}
