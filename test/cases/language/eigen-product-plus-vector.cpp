// An expression of Eigen's that keeps the address of a local temporary runs on a device.
// system-packages: eigen3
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
    std::vector<Eigen::Vector3d> points(n, Eigen::Vector3d(1, 2, 3));
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        points[i] = turn * points[i] + Eigen::Vector3d(in[i], 0, 1);
        out[i] = points[i].x();
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
