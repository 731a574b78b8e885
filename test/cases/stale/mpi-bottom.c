// A message from MPI_BOTTOM has current data.
// system-packages: ompi-c
// env: OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_ess_singleton_isolated=1
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
enum { N = 10000 };
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int *a = calloc(N, sizeof *a), *got = calloc(N, sizeof *got), count = N;
  MPI_Aint place;
  MPI_Datatype absolute;
  MPI_Get_address(a, &place);
  MPI_Type_create_hindexed(1, &count, &place, MPI_INT, &absolute);
  MPI_Type_commit(&absolute);
  for (int step = 0; step < 3; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) a[i] += i + 1;
    MPI_Sendrecv(MPI_BOTTOM, 1, absolute, 0, 0, got, N, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    printf("%d\n", got[5000]);
  }
  MPI_Finalize();
}
