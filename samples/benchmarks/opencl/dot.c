// The dot product in hand-written OpenCL, with its data resident on the device.
#include "../dot.h"
#include "device.h"

// As GROUP_SIZE in the kernels.
enum { GPU_GROUP_SIZE = 256 };

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, DOT_DEFAULT_SIZE, DOT_MAX_SIZE);
  const Dot data = dot_create(benchmark.size);
  Device device = device_open(argv[0]);
  // A few full waves of groups keep every compute unit busy to the end.
  const int groups = 32 * (int)device.compute_units;
  const size_t group_size = device.is_cpu ? 1 : GPU_GROUP_SIZE;
  cl_mem a = device_upload(&device, data.a, data.n);
  cl_mem b = device_upload(&device, data.b, data.n);
  cl_mem partial = device_scratch(&device, groups);
  cl_mem sum = device_scratch(&device, 1);
  const Argument partial_arguments[] = {VALUE_ARGUMENT(data.n), BUFFER_ARGUMENT(a),
                                        BUFFER_ARGUMENT(b), BUFFER_ARGUMENT(partial),
                                        END_OF_ARGUMENTS};
  const Argument total_arguments[] = {VALUE_ARGUMENT(groups), BUFFER_ARGUMENT(partial),
                                      BUFFER_ARGUMENT(sum), END_OF_ARGUMENTS};
  cl_kernel partial_sums = device_kernel(&device, "partial_sums", partial_arguments);
  cl_kernel total = device_kernel(&device, "total", total_arguments);

  double result = 0;
  while (benchmark_next_call(&benchmark)) {
    device_run(&device, partial_sums, (Grid){{groups * group_size, 1}, {group_size, 1}});
    device_run(&device, total, (Grid){{group_size, 1}, {group_size, 1}});
    device_download(&device, sum, &result, 1);
  }

  device_close(&device);
  return dot_finish(&benchmark, data, result);
}
