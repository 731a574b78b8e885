// Loops that use the running value of a sum or a maximum are scans, and run on the device.
#include <stdio.h>

enum { N = 2003 };

int main(void) {
    static int data[N], prefix[N];
    for (int i = 0; i < N; i++)
        data[i] = i * 7919 % 1201 - 600;

    int top = -1000, records = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (data[i] > top) {
            top = data[i];
            records++;
        }

    int first = -1000, second = -1000;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        if (data[i] + i > first) {
            second = first;
            first = data[i] + i;
        }

    int running = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
        prefix[i] = running += data[i];

    printf("%d %d %d\n", records, second, prefix[N / 2]);
    return 0;
}
