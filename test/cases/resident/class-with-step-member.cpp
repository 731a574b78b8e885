// An object's arrays stay on the device from one call of a member to the next.
// min-device-runs: 60
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// Only the state moves, as the scratch array is overwritten and dies: 65536 bytes each way, times
// 1.25, plus 4096.
#include <cstdio>
#include <vector>

static void derive(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] / 2 + 1;
}

static void add(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] += from[i];
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

class Simulation {
public:
    explicit Simulation(int size) : size(size), state(size, 3), scratch(size) {}

    void step() {
        derive(scratch.data(), state.data(), size);
        add(state.data(), scratch.data(), size);
        state[++steps] += 1;
    }
    unsigned probe(int at) const { return state[at]; }
    unsigned hash() const { return checksum(state.data(), size); }

private:
    int size, steps = 0;
    std::vector<unsigned> state, scratch;
};

int main() {
    Simulation simulation(16384);
    for (int step = 0; step < 30; ++step) {
        simulation.step();
        std::printf("%u\n", simulation.probe(step));
    }
    std::printf("%u\n", simulation.hash());
}
