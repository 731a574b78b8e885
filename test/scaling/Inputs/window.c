// Another rank reads a window between two barriers, and must see what the last loop has written.
#include <mpi.h>
#include <stdio.h>
enum { N = 10000 };
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, *a, got = -1;
  MPI_Win window;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_allocate(N * sizeof *a, sizeof *a, MPI_INFO_NULL, MPI_COMM_WORLD, &a, &window);
  a[5000] = 0;
  for (int step = 0; step < 3; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) a[i] = i + rank + step;
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
      MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, window);
      MPI_Get(&got, 1, MPI_INT, 1, 5000, 1, MPI_INT, window);
      MPI_Win_unlock(1, window);
      printf("%d\n", got);
    }
    MPI_Barrier(MPI_COMM_WORLD);
  }
  MPI_Win_free(&window);
  MPI_Finalize();
}
