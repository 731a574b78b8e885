// _Generic, compound literals, designated initialisers, alignment and a flexible array member.
// flags: -std=c11 -pedantic -Wall -Werror -Wno-unknown-pragmas
#include <stdio.h>
#include <stdlib.h>

struct point { float x, y; };

struct path {
    int count;
    _Alignas(8) struct point points[];
};

static float half_real(float x) { return x / 2; }
static int half_integer(int x) { return x / 2; }
#define half(x) _Generic((x), float: half_real, int: half_integer)(x)

static struct point shifted(const struct point *p, struct point by) {
    return (struct point){.y = p->y + by.y, .x = p->x + by.x};
}

int main(void) {
    enum { N = 777 };
    struct path *path = malloc(sizeof *path + N * sizeof(struct point));
    path->count = N;
    for (int i = 0; i < N; i++)
        path->points[i] = (struct point){i, -i};

#pragma tornado parallel
    for (int i = 0; i < path->count; i++) {
        _Static_assert(sizeof(struct point) == 8, "points are dense");
        int lift = (int[4]){[1] = 10, [3] = i}[i % 4];
        path->points[i] = shifted(&path->points[i], (struct point){half((float)i), half(i) + lift});
    }

    long x = 0, y = 0;
    for (int i = 0; i < N; i++) {
        x += (long)(2 * path->points[i].x) * (i + 1);
        y += (long)(2 * path->points[i].y) * (i + 1);
    }
    printf("%ld %ld\n", x, y);
    free(path);
    return 0;
}
