// Templates that two files instantiate keep data on the device for both.
// min-device-runs: 60
// max-bytes-to-device: 249856
// max-bytes-to-host: 249856
//
// Both vectors move once: 65536 + 131072 bytes each way, times 1.25, plus 4096.
#include "forall.h"

#include <cstdio>
#include <numeric>

int main() {
    std::vector<unsigned> narrow(16384, 1);
    std::vector<unsigned long> wide(16384, 2);
    for (int step = 0; step < 20; ++step) {
        scale(narrow, 3u);
        relax(narrow);
        scale(wide, 7ul + narrow[1] % 2 * 2);
    }
    std::printf("%u %lu\n", std::accumulate(narrow.begin(), narrow.end(), 0u),
                std::accumulate(wide.begin(), wide.end(), 0ul));
}
