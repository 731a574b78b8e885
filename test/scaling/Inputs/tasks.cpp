#include <tornado/TaskSchedule.h>

#include <cstdio>

using Cells = std::vector<int>;

static void lift(Cells &cells, int factor) {
#pragma tornado parallel
  for (size_t i = 0; i < cells.size(); ++i)
    cells[i] += factor * i;
}

int main() {
  Cells cells(50000);
  tornado::TaskSchedule("earlier").task("once", lift, cells, 1).execute();
  tornado::TaskSchedule schedule("s");
  schedule.task("twice", lift, cells, 2).task("once", lift, cells, 1).map_all_to("all");
  schedule.execute().execute().fetch(cells);
  int wrong = 0;
  for (size_t i = 0; i < cells.size(); ++i)
    wrong += cells[i] != int(7 * i);
  std::printf("%d wrong\n", wrong);
}
