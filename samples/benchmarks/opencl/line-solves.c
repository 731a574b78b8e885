#include "by_hand.h"

// As LINES in the kernel.
enum { LINES_PER_GROUP = 64 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *diagonal,
                           const double *right, double *solution) {
  const size_t lines = (size_t)n * n, cells = lines * n, groups = divide_up(lines, LINES_PER_GROUP);
  cl_mem diagonals = UPLOAD(device, diagonal, cells), rights = UPLOAD(device, right, cells),
         solutions = device_scratch(device, cells * sizeof *solution);
  cl_mem scratch = device_scratch(device, groups * LINES_PER_GROUP * n * sizeof(cl_double2));
  repeat_kernel(
      device, benchmark,
      KERNEL(device, "sweep", ARG(n), ARG(diagonals), ARG(rights), ARG(scratch), ARG(solutions)),
      groups_of(groups, LINES_PER_GROUP));
  DOWNLOAD(device, solutions, solution, cells);
}

#include "../nests/line-solves.c"
