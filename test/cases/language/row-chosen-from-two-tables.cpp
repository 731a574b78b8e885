// A flag picks each row from one of two tables.
#include <algorithm>
#include <cstdio>
#include <vector>

static void pack(int n, bool reverse, int **forward, int **backward, const int *length, int **to) {
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        int *row;
        if (reverse)
            row = backward[i];
        else
            row = forward[i];
        std::copy(row, row + length[i], to[i]);
    }
}

int main() {
    const int n = 600;
    std::vector<int> a(4 * n, 3), b(4 * n, 5), packed(4 * n), length(n);
    std::vector<int *> forward(n), backward(n), to(n);
    for (int i = 0; i < n; ++i)
        forward[i] = &a[4 * i], backward[i] = &b[4 * i], to[i] = &packed[4 * i], length[i] = 1 + i % 4;
    for (int reverse = 0; reverse < 2; ++reverse) {
        pack(n, reverse, forward.data(), backward.data(), length.data(), to.data());
        std::printf("packed %d %d %d\n", packed[0], packed[1], packed[4 * n - 1]);
    }
}
