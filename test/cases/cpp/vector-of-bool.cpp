// Neighbouring elements of vector<bool> share a word, so the loop that writes them may need the host.
// expect: mixed
// fallback: dependence
#include <cstdio>
#include <vector>

int main() {
    const int n = 3001;
    std::vector<bool> prime(n, true);
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        bool divisible = i < 2;
        for (int d = 2; d * d <= i; ++d)
            divisible |= i % d == 0;
        prime[i] = !divisible;
    }

    int twins = 0;
#pragma tornado parallel
    for (int i = 2; i < n; ++i)
        twins += prime[i] && prime[i - 2];

    long sum = 0;
    for (int i = 0; i < n; ++i)
        sum += prime[i] ? i : 0;
    std::printf("%d twins, sum %ld\n", twins, sum);
}
