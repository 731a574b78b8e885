#include "by_hand.h"

// As SEARCHED and UPDATED in the kernels.
enum { SEARCHED_PER_ITEM = 16, UPDATED_PER_ITEM = 4 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int fields, int n,
                           const double *in, double *flux, double *out) {
  (void)flux;
  const int parts = (int)divide_up(n, GROUP_SIZE * SEARCHED_PER_ITEM);
  cl_mem input = UPLOAD(device, in, fields * n),
         output = device_scratch(device, sizeof *out * fields * n);
  cl_mem speeds = device_scratch(device, sizeof(double) * fields * parts),
         steps = device_scratch(device, sizeof(double) * fields);
  cl_kernel search = KERNEL(device, "search", ARG(n), ARG(input), ARG(speeds));
  cl_kernel choose_step = KERNEL(device, "choose_step", ARG(parts), ARG(speeds), ARG(steps));
  cl_kernel update = KERNEL(device, "update", ARG(n), ARG(steps), ARG(input), ARG(output));
  while (next_call(device, benchmark)) {
    device_enqueue(device, search, (Grid){{(size_t)parts * GROUP_SIZE, fields}, {GROUP_SIZE, 1}});
    device_enqueue(device, choose_step, groups_of(fields, GROUP_SIZE));
    device_enqueue(device, update,
                   (Grid){{divide_up(n, UPDATED_PER_ITEM), fields}, {GROUP_SIZE, 1}});
  }
  DOWNLOAD(device, output, out, fields * n);
}

#include "../nests/stages.c"
