#include "Residency/ChangeLog.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("a change log spares only the ranges that later changes miss") {
  ChangeLog log;
  log.note({0, 100});
  const std::uint64_t since = log.generation();
  CHECK(log.hasSpared({0, 100}, since));
  log.note({100, 200});
  CHECK(log.hasSpared({0, 100}, since));
  CHECK_FALSE(log.hasSpared({0, 101}, since));
  CHECK_FALSE(log.hasSpared({0, 100}, since - 1));
  CHECK_FALSE(log.hasSpared({500, 600}, 0));
}

TEST_CASE("a change log does not vouch for what it has forgotten") {
  ChangeLog log;
  const std::uint64_t since = log.generation();
  log.note({0, 100});
  for (int change = 0; change < 1000; ++change) {
    log.note({200, 300});
    REQUIRE_FALSE(log.hasSpared({0, 100}, since));
  }
}
