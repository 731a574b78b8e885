// Each iteration inverts a 4 by 4 matrix with Eigen, on a device.
// packages: eigen3
#include <Eigen/Dense>
#include <cstdio>
#include <vector>

int main() {
    const int cells = 2000;
    std::vector<double> rate(cells), level(cells);
    for (int c = 0; c < cells; c++)
        rate[c] = 0.1 + c % 17 * 0.05;
#pragma tornado parallel
    for (int c = 0; c < cells; c++) {
        Eigen::Matrix4d system = Eigen::Matrix4d::Identity() * 3;
        for (int k = 0; k < 3; k++) {
            system(k, k + 1) = -rate[c];
            system(k + 1, k) = rate[c] / 2;
        }
        Eigen::Vector4d load(1, rate[c], 0, 2);
        Eigen::Vector4d answer = system.inverse() * load;
        level[c] = answer.sum();
    }
    double total = 0;
    for (double value : level)
        total += value;
    std::printf("%.8f %.8f\n", total, level[5]);
}
