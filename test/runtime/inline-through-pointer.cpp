// A pointer to an inline function may lead to another file's copy, which has no guards.
//
// It needs gcc as host, and the sanitized runtime needs Clang.
// UNSUPPORTED: sanitize-address, sanitize-thread
//
// RUN: %{scratch} && g++ -DOTHER -Wno-unknown-pragmas -c %s -o other.o
// RUN: tornado-g++ -O0 other.o %s -o program
// RUN: env TORNADO_ZERO_COPY=0 %{offloads} ./program | FileCheck %s
// CHECK: 18
#include "Inputs/inline-step.h"

#include <cstdio>

#ifdef OTHER
void other(int *cells) { step(cells); }
#else
int cells[size];

template <class Function> void run(Function function) { function(cells); }

int main() {
  step(cells);
  run(step);
  step(cells);
  std::printf("%d\n", cells[5]);
}
#endif
