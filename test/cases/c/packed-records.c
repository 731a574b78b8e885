// Records of odd sizes, as in a file format, whose fields are not aligned.
// min-device-runs: 2
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1501 };

struct __attribute__((packed)) reading {
    uint8_t sensor;
    double value;
    int16_t offset;
    uint32_t time;
};

#pragma pack(push, 2)
struct summary {
    char grade;
    int64_t stamp;
    float level;
};
#pragma pack(pop)

int main(void) {
    unsigned char *file = malloc(3 + N * sizeof(struct reading));
    struct reading *readings = (struct reading *)(file + 3);
    struct summary *summaries = calloc(N, sizeof *summaries);
    for (int i = 0; i < N; i++)
        readings[i] = (struct reading){i % 5, i * 0.5, 300 - i, 4000000000u + i};

#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        readings[i].value += readings[i].offset;
        summaries[i] = (struct summary){'A' + readings[i].sensor, readings[i].time * 1000LL,
                                        readings[i].value / 4};
    }

    double total = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
        struct reading copy = readings[i];
        total += copy.value * copy.sensor + summaries[i].level;
    }

    unsigned long hash = 0;
    for (int i = 0; i < N; i++)
        hash = hash * 31 + summaries[i].grade + summaries[i].stamp + readings[i].time +
               (long)(summaries[i].level * 8) + (long)(readings[i].value * 2);
    printf("total %.3f hash %lx\n", total, hash);
    free(file);
    free(summaries);
    return 0;
}
