// Heat spreads through a plate of which each MPI rank has a band of rows. The bands stay on the
// devices, and in each step only the rows at their edges move.
//
//   mpirun -n 4 build/samples/halo [STEPS]
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

// A band has a further row above and below: a neighbour's, or the plate's own border.
enum { ROWS = 256, COLUMNS = 512, MOST_STEPS = 100000 };
typedef double Row[COLUMNS];

static const double pi = 3.14159265358979323846, rate = 0.2;

// Rows from `first` to `last`, both included.
static void diffuse(Row *next, Row *now, int first, int last) {
#pragma tornado parallel
  for (int i = first; i <= last; i++)
    for (int j = 1; j < COLUMNS - 1; j++)
      next[i][j] = now[i][j] + rate * (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] +
                                       now[i][j + 1] - 4 * now[i][j]);
}

static void step(Row *next, Row *now, int above, int below) {
  MPI_Request requests[4];
  MPI_Irecv(&now[0][1], COLUMNS - 2, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(&now[ROWS + 1][1], COLUMNS - 2, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Isend(&now[1][1], COLUMNS - 2, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(&now[ROWS][1], COLUMNS - 2, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &requests[3]);
  // The device works on the inner rows while the messages are under way.
  diffuse(next, now, 2, ROWS - 1);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
  diffuse(next, now, 1, 1);
  diffuse(next, now, ROWS, ROWS);
}

// A standing wave keeps its shape, and each step scales it by the same factor.
static double wave(int row, int column, int ranks, int steps) {
  const double down = 7 * pi / (ranks * ROWS + 1), across = 9 * pi / (COLUMNS - 1);
  const double factor = 1 + rate * (2 * cos(down) + 2 * cos(across) - 4);
  return pow(factor, steps) * sin(down * row) * sin(across * column);
}

int main(int argc, char **argv) {
  char *end = "";
  const long steps = argc > 1 ? strtol(argv[1], &end, 10) : 100;
  if (argc > 2 || *end || steps < 1 || steps > MOST_STEPS) {
    fprintf(stderr, "usage: halo [STEPS], with 1 to %d steps\n", MOST_STEPS);
    return 2;
  }
  int rank = 0, ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;

  static Row bands[2][ROWS + 2];
  for (int i = 1; i <= ROWS; i++)
    for (int j = 1; j < COLUMNS - 1; j++)
      bands[0][i][j] = wave(rank * ROWS + i, j, ranks, 0);
  for (int done = 0; done < steps; done++)
    step(bands[(done + 1) % 2], bands[done % 2], above, below);

  int wrong = 0, all_wrong = 0;
  for (int i = 1; i <= ROWS; i++)
    for (int j = 1; j < COLUMNS - 1; j++)
      wrong += !(fabs(bands[steps % 2][i][j] - wave(rank * ROWS + i, j, ranks, (int)steps)) < 1e-9);
  MPI_Allreduce(&wrong, &all_wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0)
    printf("%ld steps on %d ranks: %s\n", steps, ranks, all_wrong ? "FAILED" : "passed");
  MPI_Finalize();
  return all_wrong != 0;
}
