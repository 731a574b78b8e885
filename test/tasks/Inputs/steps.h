// Tasks and a check that the tests of the C++ interface share.
#include <tornado/TaskSchedule.h>

#include <cstdio>
#include <cstdlib>

// A thousand of these are 4,000 bytes.
using Cells = std::vector<int>;

#define EXPECT(condition) \
  ((condition) ? (void)0 : (std::printf("line %d: not %s\n", __LINE__, #condition), std::exit(1)))

// Prints why the call is refused.
#define REFUSED(call) \
  try { \
    call; \
    std::puts("accepted: " #call); \
  } catch (const std::invalid_argument &error) { \
    std::puts(error.what()); \
  }

inline void scale(Cells &to, const Cells &from, int factor) {
#pragma tornado parallel
  for (std::size_t i = 0; i < to.size(); ++i)
    to[i] = factor * from[i];
}

inline void add(Cells &to, const Cells &from) {
#pragma tornado parallel
  for (std::size_t i = 0; i < to.size(); ++i)
    to[i] += from[i];
}

inline Cells ramp(int slope, std::size_t count = 1000) {
  Cells cells(count);
  for (std::size_t i = 0; i < count; ++i)
    cells[i] = slope * int(i + 1);
  return cells;
}
