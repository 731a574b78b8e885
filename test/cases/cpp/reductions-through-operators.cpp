// Accumulations that are spelt as a class's operators: a centre of mass, a box, and a complex sum.
#include <algorithm>
#include <array>
#include <complex>
#include <cstdio>
#include <vector>

struct Vector {
    double x = 0, y = 0;
    Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
    Vector operator*(double factor) const { return {x * factor, y * factor}; }
};

class Box {
public:
    void include(Vector p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    double area() const { return (high.x - low.x) * (high.y - low.y); }

private:
    Vector low{1e9, 1e9}, high{-1e9, -1e9};
};

int main() {
    std::vector<Vector> points(3001);
    for (int i = 0; i < 3001; ++i)
        points[i] = {i * 31 % 211 - 90.0, i * 17 % 127 - 50.5};

    Vector moment{1, 2};
    Box box;
    std::complex<double> squares(0.5, -0.5);
    std::array<int, 4> quadrants{};
#pragma tornado parallel
    for (const Vector &p : points) {
        moment = moment + p * 0.5;
        box.include(p);
        squares += std::complex<double>(p.x, p.y) * std::complex<double>(p.x, p.y);
        ++quadrants[(p.x < 0) + 2 * (p.y < 0)];
    }
    std::printf("moment %.2f %.2f, area %.1f, squares %.2f %.2f\n", moment.x, moment.y, box.area(),
                squares.real(), squares.imag());
    std::printf("quadrants %d %d %d %d\n", quadrants[0], quadrants[1], quadrants[2], quadrants[3]);
}
