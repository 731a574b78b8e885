// Takes a source string to a lowered loop, or to its entry in a bundle, inside a unit test.
#ifndef TORNADO_TEST_UNIT_PASSES_TESTLOOP_H
#define TORNADO_TEST_UNIT_PASSES_TESTLOOP_H

#include "tornado/Bundle/Bundle.h"
#include "tornado/Support/Outlined.h"

#include <memory>

namespace tornado {

struct LoopCode;
class Lowering;

class TestLoop {
public:
  /// For the first marked loop of some C that has no macros, headers or global variables.
  explicit TestLoop(const std::string &code);
  ~TestLoop();

  const Outlined &outlined() const;
  /// Each of these two uses the loop up, and throws Refusal.
  LoopCode &lower();
  bundle::Loop compile();
  /// For the passes that make variants of a lowered loop.
  Lowering &lowering();

private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed;
};

} // namespace tornado

#endif
