// A variadic logger, a timer that subtracts from a call, and std::sort bring back only what they
// are given. The logger's text and the sorted values come from the device.
// max-bytes-to-device: 500000
// max-bytes-to-host: 500000
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <sys/time.h>
#include <vector>

static void say_list(const char *format, va_list list) { std::vprintf(format, list); }

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  say_list(format, list);
  va_end(list);
}

static long starts[2], totals[2];

static long now() {
  timeval time;
  gettimeofday(&time, nullptr);
  return time.tv_sec;
}

static void stop(int timer) { totals[timer] += now() - starts[timer]; }

int main() {
  const int n = 100000, few = 100;
  std::vector<int> field(n), keys(few);
  std::vector<char> word(9);
  for (int step = 0; step < 20; step++) {
    starts[step % 2] = now();
#pragma tornado parallel
    for (int i = 0; i < n; i++) {
      field[i] += i % 11;
      if (i < few)
        keys[i] = (keys[i] + i * 37 + step) % 101;
      if (i < 8)
        word[i] = char('a' + (i + step) % 26);
    }
    stop(step % 2);
    std::sort(keys.data(), keys.data() + few);
    say("%d %s %d\n", step, word.data(), keys[few / 2]);
  }
  std::printf("%d\n", field[n - 1]);
}
