#include "Device/PtxRepair.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("constants that share their low half are added one half at a time") {
  std::optional<std::string> repaired = repairPtx("\tmul.lo.s64 \t%rd8, %rd7, 103079215104;\n"
                                                  "\tadd.s64 \t%rd9, %rd8, 68719476735;\n"
                                                  "\tsub.s64 \t%rd10, -4294967297, %rd8;\n"
                                                  "\tmad.lo.s64 \t%rd11, %rd7, 3, -1;\n");
  REQUIRE(repaired);
  CHECK(*repaired == "\tmul.lo.s64 \t%rd8, %rd7, 103079215104;\n"
                     "\tadd.s64 \t%rd9, %rd8, -1; { .reg .b32 low, high; mov.b64 {low, high}, "
                     "%rd9; add.s32 high, high, 16; mov.b64 %rd9, {low, high}; }\n"
                     "\tsub.s64 \t%rd10, -1, %rd8; { .reg .b32 low, high; mov.b64 {low, high}, "
                     "%rd10; add.s32 high, high, -1; mov.b64 %rd10, {low, high}; }\n"
                     "\tmad.lo.s64 \t%rd11, %rd7, 3, -1;\n");
  CHECK_FALSE(repairPtx(*repaired));
}

TEST_CASE("other programs need no repair") {
  CHECK_FALSE(repairPtx(""));
  CHECK_FALSE(repairPtx("\tadd.s64 \t%rd9, %rd8, 68719476736;\n"
                        "\tadd.s64 \t%rd10, %rd7, 68719476736;\n"
                        "\tadd.s64 \t%rd11, %rd8, 34359738369;\n"
                        "\tadd.s64 \t%rd12, %rd8, %rd7;\n"));
}
