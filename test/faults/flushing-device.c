// A device that flushes subnormal values gets loops with `float` only if the flags allow flushing,
// or if it is named.
//
// RUN: %{scratch} && tornado-cc -O1 %s -o exact && tornado-cc -O1 -ffast-math %s -o fast
// RUN: export FAULTY_POSE=flushing TORNADO_PROFILE=profile.json
// RUN: ./exact 2> messages && %{totals} profile.json device_runs=2 host_runs=1
// RUN: grep "loop 'main' .* flushes subnormal 'float' values" messages
// RUN: not env TORNADO_DEVICE=auto TORNADO_REQUIRE_DEVICE=1 ./exact 2>&1 | grep 'flushes subnormal'
// RUN: env TORNADO_DEVICE=0 ./exact && %{totals} profile.json device_runs=3 host_runs=0
// RUN: ./fast && %{totals} profile.json device_runs=3 host_runs=0
enum { N = 100 };
float singles[N];
double doubles[N];
int integers[N];

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    singles[i] = i * 1e-40f;
#pragma tornado parallel
  for (int i = 0; i < N - 1; i++)
    doubles[i] = i * 0.5;
#pragma tornado parallel
  for (int i = 0; i < N - 2; i++)
    integers[i] = i;
}
