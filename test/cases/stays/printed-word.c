// Printing a string from a table of pointers fetches no scratch array.
// expect: device
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-host: 400000
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 256, DEPTH = 256 };
const char *words[] = {"red", "green", "blue"};

static void say(const char *word) {
    if (isprint((unsigned char)word[0]))
        printf("%s\n", word);
}

int main(void) {
    int *work = calloc(N * DEPTH, sizeof *work), *summary = calloc(N, sizeof *summary);
    for (int step = 0; step < 20; step++) {
#pragma omp parallel for
        for (int i = 0; i < N; i++) {
            int sum = 0;
            for (int k = 0; k < DEPTH; k++)
                sum += work[i * DEPTH + k] += (i + k + step) % 5;
            summary[i] = sum;
        }
        const char *word = words[summary[step] % 3];
        say(word);
    }
    free(work);
    free(summary);
    return 0;
}
