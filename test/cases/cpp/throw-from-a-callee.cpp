// A throw gives the first bad element's exception, and leaves just the earlier iterations' work.
// min-device-runs: 2
// min-host-runs: 1
// fallback: failing-path
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

static int checked_share(int amount, int people) {
    if (people <= 0)
        throw std::invalid_argument("cannot share " + std::to_string(amount));
    return amount / people;
}

static void share_out(std::vector<int> &amounts, const std::vector<int> &people, long &paid) {
#pragma tornado parallel
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        amounts[i] = checked_share(amounts[i], people[i]);
        paid += amounts[i];
    }
}

int main() {
    std::vector<int> amounts(1000), people(1000);
    for (int i = 0; i < 1000; ++i)
        amounts[i] = 100000 + 37 * i;

    long paid = 0;
    for (bool spoilt : {false, true, false}) {
        for (int i = 0; i < 1000; ++i)
            people[i] = spoilt && i % 300 == 299 ? 0 : 1 + i % 4;
        try {
            share_out(amounts, people, paid);
        } catch (const std::invalid_argument &error) {
            std::printf("caught: %s\n", error.what());
        }
        std::printf("paid %ld, left %d %d\n", paid, amounts[298], amounts[301]);
    }
}
