// Small accesses, whose bytes can be listed.
#ifndef TORNADO_TEST_UNIT_FOOTPRINT_RANDOMSHAPE_H
#define TORNADO_TEST_UNIT_FOOTPRINT_RANDOMSHAPE_H

#include "Footprint/Footprint.h"
#include "Random.h"

namespace tornado::runtime {

constexpr std::uintptr_t someAddress = 1 << 20;

inline void setRange(Shape &shape) {
  Value &offset = shape.offset;
  offset.range = offset.rest + shape.box[0] * offset.strides[0] + shape.box[1] * offset.strides[1];
}

/// An access in two loops, at an address that their counters decide.
inline Shape certainShape(Random &random) {
  Shape shape{
      true, true, {random.counter(), random.counter()}, Value::of(random.between(-12, 12)), {}};
  for (unsigned level : {0, 1})
    if (!random.oneIn(4))
      shape.offset.strides[level] = random.between(-6, 6) * (random.oneIn(2) ? 4 : 1);
  setRange(shape);
  return shape;
}

inline unsigned randomSize(Random &random) { return 1U << random.between(0, 3); }

} // namespace tornado::runtime

#endif
