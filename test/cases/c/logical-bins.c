// Iterations share bins of bool, which they update with || and &&, or just set.
#include <stdbool.h>
#include <stdio.h>

enum { N = 5003, GROUPS = 13 };

int main(void) {
    static int group[N], score[N];
    for (int i = 0; i < N; i++) {
        group[i] = i * 7 % (GROUPS - 2);
        score[i] = 40 + i % 50;
    }
    score[17] = score[4000] = 100;
    score[18] = score[2501] = score[N - 1] = 3;

    bool any_perfect[GROUPS], all_passed[GROUPS], any_failed[GROUPS], present[GROUPS];
    for (int g = 0; g < GROUPS; g++) {
        any_perfect[g] = g == 1;
        all_passed[g] = g != 2;
        any_failed[g] = present[g] = false;
    }

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        int g = group[i];
        any_perfect[g] = any_perfect[g] || score[i] == 100;
        all_passed[g] = all_passed[g] && score[i] >= 40;
        any_failed[g] |= score[i] < 40;
        present[g] = true;
    }

    for (int g = 0; g < GROUPS; g++)
        printf("group %d: %d %d %d %d\n", g, any_perfect[g], all_passed[g], any_failed[g], present[g]);
    return 0;
}
