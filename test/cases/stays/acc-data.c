// Under -fopenacc, data stays on the device through a data region and its updates.
// flags: -fopenacc -foffload=disable
// tornado-flags: --tornado-from=openacc
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int n = 10000, *field = calloc(n, sizeof *field);
#pragma acc data copy(field[0 : n])
  for (int round = 0; round < 30; round++) {
#pragma acc parallel loop present(field[0 : n])
    for (int i = 0; i < n; i++)
      field[i] = (field[i] * 3 + i) % 1009;
#pragma acc update self(field[9 : 1])
    printf("%d\n", field[9]);
  }
}
