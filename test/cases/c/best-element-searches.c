// Searches that keep only an index, a whole structure, or break ties by a second value.
// min-device-runs: 7
#include <math.h>
#include <stdio.h>

enum { N = 2003 };

struct point {
    float x, y;
    int id;
};

static double x[N];
static struct point points[N];

static int pivot_from(int first) {
    int best = first;
#pragma tornado parallel
    for (int i = first + 1; i < N; i++)
        if (fabs(x[i]) > fabs(x[best]))
            best = i;
    return best;
}

int main(void) {
    for (int i = 0; i < N; i++) {
        x[i] = (i * 29 + 11) % 83 - 45;
        points[i] = (struct point){(i * 31 + 7) % 59, (i * 17) % 13, i};
    }
    int pivot = pivot_from(0);
    printf("pivot %d, and from there %d\n", pivot, pivot_from(pivot));

    int last = 5;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (points[i].x <= points[last].x)
            last = i;
    printf("last of the least %d\n", last);

    struct point right = {-1, 0, -1};
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (points[i].x > right.x)
            right = points[i];
    printf("right %.0f %.0f %d\n", right.x, right.y, right.id);

    double least = 1e30;
    int at = -1;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (x[i] < least || (x[i] == least && i > at)) {
            least = x[i];
            at = i;
        }
    printf("least %.0f at %d\n", least, at);

    float corner_x = -1, corner_y = 99;
    int corner = -1;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        if (i % 5 == 0)
            continue;
        float px = points[i].x, py = points[i].y;
        if (px > corner_x || (px == corner_x && py < corner_y)) {
            corner_x = px;
            corner_y = py;
            corner = i;
        }
    }
    printf("corner %.0f %.0f is %d\n", corner_x, corner_y, corner);

    int top = 0, unbeaten = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int id = points[i].id % 7;
        if (id > top) {
            top = id;
            unbeaten = i;
        } else if (id == top && i > unbeaten) {
            unbeaten = i;
        }
    }
    printf("top %d at %d\n", top, unbeaten);
    return 0;
}
