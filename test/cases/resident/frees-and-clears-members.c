// Freeing several members and clearing their pointers leaves the other arrays on the device.
// min-device-runs: 10
// max-bytes-to-device: 100000
// max-bytes-to-host: 100000
#include <stdio.h>
#include <stdlib.h>

enum { N = 20000 };

struct Model {
  unsigned *state, *first, *second;
};

static void release(unsigned **array) {
  if (*array) {
    free(*array);
    *array = NULL;
  }
}

static void dropTemporaries(struct Model *model) {
  release(&model->first);
  release(&model->second);
}

static void step(struct Model *model) {
  model->first = malloc(N * sizeof(unsigned));
  model->second = malloc(N * sizeof(unsigned));
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    model->first[i] = model->state[i] + i;
    model->second[i] = 3 * model->state[i];
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    model->state[i] = model->first[N - 1 - i] ^ model->second[i];
  dropTemporaries(model);
}

int main(void) {
  struct Model model = {calloc(N, sizeof(unsigned)), NULL, NULL};
  for (int round = 0; round < 5; round++)
    step(&model);
  printf("%u %u\n", model.state[5], model.state[N - 1]);
  free(model.state);
  return 0;
}
