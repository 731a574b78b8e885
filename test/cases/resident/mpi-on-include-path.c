// Data stays on the device across MPI_Barrier when -I finds mpi.h.
// packages: ompi-c
// env: OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_ess_singleton_isolated=1
// max-bytes-to-host: 100000
#include <mpi.h>
#include <stdio.h>
enum { N = 10000 };
static int a[N];
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  for (int step = 0; step < 50; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) a[i] += i;
    MPI_Barrier(MPI_COMM_WORLD);
  }
  printf("%d\n", a[77]);
  MPI_Finalize();
}
