// The nearest point, as the least of pairs of distance and index. A NaN has no order, so the host
// takes that run.
// min-device-runs: 2
// min-host-runs: 1
// fallback: order
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

template <class T> static std::pair<T, int> nearest(const std::vector<T> &distances) {
    std::pair<T, int> best{1000, -1};
    const int count = static_cast<int>(distances.size());
#pragma tornado parallel
    for (int i = 0; i < count; ++i)
        best = std::min(best, std::make_pair(distances[i], -i));
    return best;
}

int main() {
    std::vector<int> whole(2000);
    for (int i = 0; i < 2000; ++i)
        whole[i] = (i * 29 + 11) % 83;
    std::vector<float> real(whole.begin(), whole.end());
    std::printf("%d at %d\n", nearest(whole).first, nearest(whole).second);
    std::printf("at %d\n", nearest(real).second);
    real[1500] = NAN;
    std::printf("at %d\n", nearest(real).second);
}
