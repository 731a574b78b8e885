// A variable that only some iterations write ends with the last of those values, or with its own.
// min-device-runs: 6
#include <stdio.h>

enum { N = 1009 };

struct hit { int index; float weight; };

static void search(const int *keys, int wanted) {
    int found = 0, last = -1, first = -1;
    char side = '?';
    struct hit hit = {-1, 0.5f};
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        if (keys[i] == wanted) {
            found = 1;
            last = i;
            side = '=';
        } else if (keys[i] == wanted + 1) {
            hit = (struct hit){i, i * 0.25f};
            side = '>';
        }
    }

#pragma tornado parallel
    for (int i = N - 1; i >= 0; i--)
        if (keys[i] == wanted)
            first = i;
    printf("%d: found %d from %d to %d, side %c, next at %d weighs %.2f\n", wanted, found, first, last,
           side, hit.index, hit.weight);
}

int main(void) {
    int keys[N];
    for (int i = 0; i < N; i++)
        keys[i] = i * 13 % 101;
    search(keys, 40);
    search(keys, 100);
    search(keys, 500);
    return 0;
}
