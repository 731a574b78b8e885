// The array of a solver behind an interface stays on the device from call to call.
// expect: device
// tornado-flags: --tornado-whole-program
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <memory>
#include <vector>

struct Solver {
    virtual void step() = 0;
    virtual double probe(int at) const = 0;
    virtual ~Solver() = default;
};

struct Relaxation : Solver {
    std::vector<double> field = std::vector<double>(100000, 1.0);
    void step() override {
        const int n = static_cast<int>(field.size());
#pragma tornado parallel
        for (int i = 0; i < n; ++i)
            field[i] = 0.5 * field[i] + i % 5;
    }
    double probe(int at) const override { return field[at]; }
};

int main() {
    const std::unique_ptr<Solver> solver = std::make_unique<Relaxation>();
    for (int step = 0; step < 20; ++step)
        solver->step();
    std::printf("field %.9e\n", solver->probe(778));
}
