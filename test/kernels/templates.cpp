// Each set of argument types gets its own kernel, and members and lambdas can be kernels too.
// RUN: %{scratch} && tornado-c++ -O2 -Wall -Wextra -Werror --tornado-strict %s -o program
// RUN: %S/Inputs/everywhere ./program
// RUN: tornado inspect program | FileCheck %s
// RUN: env TORNADO_HOST_CXX=clang++-19 tornado-c++ -O2 --tornado-strict %s -o with-clang
// RUN: %{offloads} ./with-clang && env TORNADO_DEVICE=host ./with-clang
// RUN: tornado translate %s -o translated.cpp && export PKG_CONFIG_PATH=%{build}/lib/pkgconfig
// RUN: c++ -Wall -Wextra -Wshadow -Werror translated.cpp $(pkg-config --cflags --libs tornado)
// RUN: %{offloads} ./a.out && env TORNADO_DEVICE=host ./a.out
// CHECK-DAG: reverseGroups<4, float>
// CHECK-DAG: reverseGroups<8, char>
#include <tornado/kernel.h>

#include "../Inputs/expect.h"

#include <numeric>
#include <vector>

constexpr int count = 32;

#pragma tornado kernel
template <int Size, class T> void reverseGroups(std::vector<T> &values) {
  TORNADO_LOCAL T copy[Size];
  copy[tornado_local_id(0)] = values[tornado_global_id(0)];
  tornado_barrier();
  values[tornado_global_id(0)] = copy[Size - 1 - tornado_local_id(0)];
}

template <class Function, class... Inputs>
#pragma tornado kernel
void map(double *out, Function function, const Inputs *...inputs) {
  out[tornado_global_id(0)] = function(inputs[tornado_global_id(0)]...);
}

#pragma tornado kernel
template <class T> void neverInstantiated(T *) {}

struct Scaler {
#pragma tornado kernel
  void scale(double *values, int /*unused*/) const { values[tornado_global_id(0)] *= factor; }

  double factor;
};

int main() {
  std::vector<float> reals(count);
  std::vector<char> letters(count);
  std::iota(reals.begin(), reals.end(), 0.0F);
  std::iota(letters.begin(), letters.end(), 0);
  const tornado_range all = tornado_1d(count);
  TORNADO_LAUNCH(all, tornado_1d(4), reverseGroups<4>(reals));
  TORNADO_LAUNCH(all, tornado_1d(8), reverseGroups<8, char>(letters));
  for (int at = 0; at < count; ++at)
    EXPECT(reals[at] == (at ^ 3) && letters[at] == (at ^ 7));

  std::vector<double> out(count);
  const double offset = 0.5;
  const auto add = [offset](float real, char letter) { return real + letter + offset; };
  TORNADO_LAUNCH(all, tornado_1d(8), map(out.data(), add, reals.data(), letters.data()));
  const Scaler scaler{2};
  TORNADO_LAUNCH(all, tornado_1d(8), scaler.scale(out.data(), 0));
#pragma tornado kernel
  const auto subtract = [&out](double amount) { out[tornado_global_id(0)] -= amount; };
  TORNADO_LAUNCH(all, tornado_1d(8), subtract(1));
  for (int at = 0; at < count; ++at)
    EXPECT(out[at] == 2 * ((at ^ 3) + (at ^ 7)));
}
