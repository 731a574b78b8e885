// Threads share a plan and the libraries. A forked child does the work on the host.
// RUN: %{scratch} && tornado-gcc -O1 --tornado-libraries %s -o wrapped -lfftw3 -lopenblas -pthread
// RUN: TORNADO_PROFILE=profile.json ./wrapped 2> log && grep "the process was forked" log
// RUN: %{totals} profile.json device_runs=120 host_runs=0
#include <fftw3.h>

#include <cblas.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 60, THREADS = 3, ROUNDS = 20 };
static fftw_plan plan;

// Returns null if all is well.
static void *work(void *number) {
  fftw_complex *in = fftw_alloc_complex(N), *out = fftw_alloc_complex(N);
  for (int round = 0; round < ROUNDS; round++) {
    double level = round + 100 * (double)(long)number, product[4];
    for (int i = 0; i < N; i++) {
      in[i][0] = level;
      in[i][1] = 1;
    }
    fftw_execute_dft(plan, in, out);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, in[0], 2, out[0], 2, 0,
                product, 2);
    if (!(fabs(product[1] - N * level) < 1e-6))
      return &plan;
  }
  fftw_free(in);
  fftw_free(out);
  return NULL;
}

int main(void) {
  plan = fftw_plan_dft_1d(N, fftw_alloc_complex(N), fftw_alloc_complex(N), -1, FFTW_ESTIMATE);
  pthread_t threads[THREADS];
  for (long i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, work, (void *)i);
  int status = 0;
  for (int i = 0; i < THREADS; i++) {
    void *failure;
    pthread_join(threads[i], &failure);
    status |= failure != NULL;
  }
  if (status)
    return 1;
  if (fork() == 0)
    exit(work(NULL) != NULL);
  wait(&status);
  return status != 0;
}
