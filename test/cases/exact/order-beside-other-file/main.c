// A call that is handed only a number cannot change a pointer on the other side of '=', so the
// order of the two does not matter, and the loop runs on the device.
// tornado-flags: --tornado-whole-program
#include <stdio.h>
#include <stdlib.h>

struct atoms {
  double *places;
};

double draw(unsigned long *seed);

static void shake(struct atoms *atoms, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    unsigned long seed = (unsigned long)i;
    atoms->places[i] = draw(&seed);
  }
}

int main(void) {
  struct atoms atoms = {calloc(1000, sizeof(double))};
  shake(&atoms, 1000);
  printf("%g %g\n", atoms.places[7], atoms.places[999]);
  free(atoms.places);
}
