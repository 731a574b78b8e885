/* Solves the heat equation with a source, in a periodic box, by a spectral method. Each step adds
 * the source in space, and lets each wave decay in Fourier space. The source is a sum of two waves,
 * so the exact result is known.
 *
 *   tornado-cc -O3 --tornado-auto fft-solver.c -o fft-solver -lfftw3 -lm
 *   ./fft-solver [NX NY NZ [STEPS]]
 */
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const double timeStep = 0.01, diffusivity = 0.05, twoPi = 6.283185307179586;

struct Wave {
  int kx, ky, kz;
  double amplitude;
};
static const struct Wave waves[2] = {{1, 2, 3, 1.0}, {3, 0, 1, -0.5}};

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double decayOf(int kx, int ky, int kz) {
  return exp(-diffusivity * timeStep * ((double)kx * kx + (double)ky * ky + (double)kz * kz));
}

static double valueOf(struct Wave wave, double x, double y, double z) {
  return wave.amplitude * cos(twoPi * (wave.kx * x + wave.ky * y + wave.kz * z));
}

/* What a wave of the source has grown to after these steps, as a multiple of itself. */
static double growthOf(struct Wave wave, int steps) {
  double decay = decayOf(wave.kx, wave.ky, wave.kz);
  return timeStep * decay * (1 - pow(decay, steps)) / (1 - decay);
}

static void setUp(int nx, int ny, int nz, double *source, double *decay) {
  struct Wave first = waves[0], second = waves[1];
  for (int i = 0; i < nx; i++)
    for (int j = 0; j < ny; j++)
      for (int k = 0; k < nz; k++) {
        long at = ((long)i * ny + j) * nz + k;
        double x = (double)i / nx, y = (double)j / ny, z = (double)k / nz;
        source[at] = valueOf(first, x, y, z) + valueOf(second, x, y, z);
        /* A transform there and back multiplies by the number of points. */
        decay[at] =
            decayOf(2 * i < nx ? i : i - nx, 2 * j < ny ? j : j - ny, 2 * k < nz ? k : k - nz) /
            ((double)nx * ny * nz);
      }
}

static void solve(int nx, int ny, int nz, int steps, const double *source, const double *decay,
                  fftw_complex *heat) {
  long points = (long)nx * ny * nz;
  fftw_plan forward = fftw_plan_dft_3d(nx, ny, nz, heat, heat, FFTW_FORWARD, FFTW_ESTIMATE);
  fftw_plan backward = fftw_plan_dft_3d(nx, ny, nz, heat, heat, FFTW_BACKWARD, FFTW_ESTIMATE);
  for (long at = 0; at < points; at++)
    heat[at][0] = heat[at][1] = 0;
  for (int step = 0; step < steps; step++) {
    for (long at = 0; at < points; at++)
      heat[at][0] += timeStep * source[at];
    fftw_execute(forward);
    for (long at = 0; at < points; at++) {
      heat[at][0] *= decay[at];
      heat[at][1] *= decay[at];
    }
    fftw_execute(backward);
  }
  fftw_destroy_plan(forward);
  fftw_destroy_plan(backward);
}

/* The root of the mean square, so that a NaN shows. */
static double errorOf(int nx, int ny, int nz, int steps, fftw_complex *heat) {
  struct Wave first = waves[0], second = waves[1];
  first.amplitude *= growthOf(first, steps);
  second.amplitude *= growthOf(second, steps);
  double sum = 0;
  for (int i = 0; i < nx; i++)
    for (int j = 0; j < ny; j++)
      for (int k = 0; k < nz; k++) {
        long at = ((long)i * ny + j) * nz + k;
        double x = (double)i / nx, y = (double)j / ny, z = (double)k / nz;
        double real = heat[at][0] - valueOf(first, x, y, z) - valueOf(second, x, y, z);
        sum += real * real + heat[at][1] * heat[at][1];
      }
  return sqrt(sum / ((double)nx * ny * nz));
}

static int numberIn(const char *word, int least) {
  char *end;
  long number = strtol(word, &end, 10);
  if (*end || number < least || number > 100000) {
    fprintf(stderr, "fft-solver: '%s' is not a number from %d to 100000\n", word, least);
    exit(2);
  }
  return (int)number;
}

int main(int argc, char **argv) {
  if (argc != 1 && argc != 4 && argc != 5) {
    fprintf(stderr, "usage: fft-solver [NX NY NZ [STEPS]]\n");
    return 2;
  }
  /* A smaller grid could not hold the source's waves. */
  int nx = argc > 1 ? numberIn(argv[1], 8) : 256, ny = argc > 1 ? numberIn(argv[2], 8) : 256,
      nz = argc > 1 ? numberIn(argv[3], 8) : 128, steps = argc > 4 ? numberIn(argv[4], 1) : 50;
  size_t points = (size_t)nx * ny * nz;
  double *source = malloc(points * sizeof *source), *decay = malloc(points * sizeof *decay);
  fftw_complex *heat = fftw_alloc_complex(points);
  if (!source || !decay || !heat) {
    fprintf(stderr, "fft-solver: there is no memory for %zu points\n", points);
    exit(2);
  }

  /* One step comes first, so that a device's start is not timed. A call that could touch any
   * memory then leaves all arrays on the host, so that their transfers are. */
  setUp(nx, ny, nz, source, decay);
  solve(nx, ny, nz, 1, source, decay, heat);
  fftw_forget_wisdom();
  double start = now();
  solve(nx, ny, nz, steps, source, decay, heat);
  fftw_forget_wisdom();
  double seconds = now() - start;

  double error = errorOf(nx, ny, nz, steps, heat);
  printf("%d steps on %dx%dx%d points: the result is %s\n", steps, nx, ny, nz,
         error < 1e-11 ? "right" : "WRONG");
  printf("time: %.3f s\n", seconds);
  free(source);
  free(decay);
  fftw_free(heat);
  return error < 1e-11 ? 0 : 1;
}
