// Eigen works through -I, as pkg-config gives it.
// packages: eigen3
#include <Eigen/Core>
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    Eigen::Matrix3d turn;
    turn << 0, 1, 0, -1, 0, 0, 0, 0, 2;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        Eigen::Vector3d point(in[i], 1, i);
        point = turn * point;
        out[i] = point.norm();
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
