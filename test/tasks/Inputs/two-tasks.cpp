// Moves two dependent tasks at random among the devices and the host, in each mode.
// usage: two-tasks EXECUTIONS PLACE...
#include <tornado/TaskSchedule.h>

#include <cstdio>
#include <cstdlib>
#include <random>

using Cells = std::vector<unsigned>;

static void spread(Cells &to, const Cells &from, const unsigned &step) {
#pragma tornado parallel
  for (std::size_t i = 1; i < to.size() - 1; ++i)
    to[i] = 3 * to[i] + from[i - 1] + 2 * from[i + 1] + step;
}

// It writes only some elements, and which ones depends on the data.
static void fold(Cells &to, const Cells &from) {
#pragma tornado parallel
  for (std::size_t i = 0; i < to.size(); ++i)
    if (from[i] % 3 != 0)
      to[i] ^= from[i] >> 3;
}

static bool agrees(const char *mode, unsigned executions, const std::vector<std::string> &places) {
  Cells a(3001), b(a.size(), 7);
  for (std::size_t i = 0; i < a.size(); ++i)
    a[i] = i * 2654435761U;
  Cells expectedA = a, expectedB = b;
  unsigned step = 0;

  tornado::TaskSchedule schedule("s0");
  schedule.task("spread", spread, b, a, std::cref(step)).task("fold", fold, a, b).set("mode", mode);
  std::mt19937 random(1);
  for (; step < executions; ++step) {
    schedule.map_to("spread", places[random() % places.size()]);
    schedule.map_to("fold", places[random() % places.size()]);
    bool submits = random() % 2 != 0;
    submits ? schedule.submit() : schedule.execute();

    for (std::size_t i = 1; i < a.size() - 1; ++i)
      expectedB[i] = 3 * expectedB[i] + expectedA[i - 1] + 2 * expectedA[i + 1] + step;
    for (std::size_t i = 0; i < a.size(); ++i)
      expectedA[i] ^= expectedB[i] % 3 != 0 ? expectedB[i] >> 3 : 0;
    schedule.wait();
    if (random() % 50 == 0 || step + 1 == executions) {
      schedule.fetch(a).fetch(b);
      if (a != expectedA || b != expectedB)
        return false;
    }
  }
  return true;
}

int main(int count, char **arguments) {
  std::vector<std::string> places(arguments + 2, arguments + count);
  for (unsigned index = 0; index < tornado_device_count(); ++index)
    std::printf("device %u: %s\n", index, tornado_device_name(index));
  int status = 0;
  for (const char *mode : {"blocking", "in-order", "out-of-order"}) {
    bool isRight = agrees(mode, std::atoi(arguments[1]), places);
    std::printf("%s: %s\n", mode, isRight ? "exact" : "WRONG");
    status |= !isRight;
  }
  return status;
}
