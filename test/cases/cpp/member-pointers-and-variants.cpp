// Pointers to data members, a variant of numbers, and a shared_ptr that the loop only follows.
// flags: -std=c++17
// min-device-runs: 3
#include <cstdio>
#include <memory>
#include <variant>
#include <vector>

struct Body {
    float x, y;
    std::variant<int, double> mass;
};

static double mass_of(const Body &body) {
    const int *whole = std::get_if<int>(&body.mass);
    return whole ? *whole : std::get<double>(body.mass);
}

static void shift(std::vector<Body> &bodies, float Body::*axis, const std::shared_ptr<float> &by) {
#pragma tornado parallel
    for (Body &body : bodies)
        body.*axis += *by;
}

int main() {
    std::vector<Body> bodies(600);
    for (int i = 0; i < 600; ++i) {
        bodies[i] = {i * 0.5f, i * -0.25f, i % 9};
        if (i % 4 == 0)
            bodies[i].mass = i * 0.125;
    }
    shift(bodies, &Body::x, std::make_shared<float>(3));
    shift(bodies, &Body::y, std::make_shared<float>(-8));

    double moment = 0;
#pragma tornado parallel
    for (const Body &body : bodies)
        moment += mass_of(body) * (body.x - body.y);
    std::printf("%.3f\n", moment);
}
