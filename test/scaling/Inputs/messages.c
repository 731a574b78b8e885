// One rank sends to itself. In each case a kernel runs between the start of a receive and its end,
// and gives the device what the buffer held before.
#include <mpi.h>
#include <stdio.h>

enum { N = 4096, PART = 100, FIRST = 1000 };
static int cells[N], is_wanted[N], message[PART];
static struct { int first, values[PART]; } header;
static MPI_Request request;

// Tornado cannot see where this receives.
void receive_unseen(int *buffer, int count, MPI_Request *request);

static long add_wanted(void) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (is_wanted[i])
      sum += cells[i];
  return sum;
}

static void raise_wanted(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (is_wanted[i])
      cells[i] += 1;
}

static void want_message(int truth) {
  for (int i = 0; i < N; i++)
    is_wanted[i] = truth || i < FIRST || i >= FIRST + PART;
}

static void send(int value) {
  for (int i = 0; i < PART; i++)
    message[i] = value;
  MPI_Send(message, PART, MPI_INT, 0, 0, MPI_COMM_SELF);
}

// Which cells it reads is known only once the wait has ended.
static int wait_and_look(void) {
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  return cells[header.first];
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);

  want_message(0);
  MPI_Irecv(cells + FIRST, PART, MPI_INT, 0, 0, MPI_COMM_SELF, &request);
  long before = add_wanted();
  send(2);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  want_message(1);
  printf("read: %ld, then %ld\n", before, add_wanted());

  want_message(0);
  receive_unseen(cells + FIRST, PART, &request);
  raise_wanted();
  send(5);
  for (int is_done = 0; !is_done;)
    MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
  want_message(1);
  printf("written around: %ld\n", add_wanted());

  MPI_Request sent;
  int first = FIRST;
  MPI_Irecv(&header.first, 1, MPI_INT, 0, 0, MPI_COMM_SELF, &request);
  raise_wanted();
  MPI_Isend(&first, 1, MPI_INT, 0, 0, MPI_COMM_SELF, &sent);
  int found = wait_and_look();
  MPI_Wait(&sent, MPI_STATUS_IGNORE);
  printf("subscript: %d\n", found);
  return MPI_Finalize();
}
