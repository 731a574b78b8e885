// One step of k-means: sums into a small matrix, counts, and a bounding box, none of them declared.
#include <stdio.h>

enum { N = 5003, K = 4, D = 3 };

int main(void) {
    static float points[N][D];
    for (int i = 0; i < N; i++)
        for (int d = 0; d < D; d++)
            points[i][d] = (i * (7 + 4 * d) + d) % 101 - 50;
    const float centres[K][D] = {{-25, -25, 0}, {25, -25, 5}, {-25, 25, -5}, {25, 25, 0}};

    double sums[K][D] = {{0.5}};
    int members[K] = {0};
    float low[D] = {1e9f, 1e9f, -70}, high[D] = {-1e9f, 80, -1e9f};
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int nearest = 0;
        float best = 1e30f;
        for (int k = 0; k < K; k++) {
            float distance = 0;
            for (int d = 0; d < D; d++)
                distance += (points[i][d] - centres[k][d]) * (points[i][d] - centres[k][d]);
            if (distance < best) {
                best = distance;
                nearest = k;
            }
        }
        members[nearest]++;
        for (int d = 0; d < D; d++) {
            sums[nearest][d] += points[i][d];
            if (points[i][d] < low[d])
                low[d] = points[i][d];
            high[d] = points[i][d] > high[d] ? points[i][d] : high[d];
        }
    }

    for (int k = 0; k < K; k++)
        printf("%d members, sums %.1f %.1f %.1f\n", members[k], sums[k][0], sums[k][1], sums[k][2]);
    for (int d = 0; d < D; d++)
        printf("from %.1f to %.1f\n", low[d], high[d]);
    return 0;
}
