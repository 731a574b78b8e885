// A kernel makes virtual calls through a vector of unique_ptr.
#include <cstdio>
#include <memory>
#include <vector>

struct Body {
    virtual double mass() const = 0;
    virtual ~Body() = default;
};
struct Cube : Body {
    double side;
    explicit Cube(double s) : side(s) {}
    double mass() const override { return side * side * side; }
};
struct Dust : Body {
    double mass() const override { return 0.5; }
};

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::vector<std::unique_ptr<Body>> bodies;
    for (int i = 0; i < n; ++i)
        if (i % 3) bodies.push_back(std::make_unique<Cube>(in[i]));
        else bodies.push_back(std::make_unique<Dust>());
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = bodies[i]->mass();
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
