#include <mpi.h>

void receive_unseen(int *buffer, int count, MPI_Request *request) {
  MPI_Irecv(buffer, count, MPI_INT, 0, 0, MPI_COMM_SELF, request);
}
