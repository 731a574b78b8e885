// A solver warns on std::cerr and carries on if it does not converge. Here it always converges.
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

static double anomaly(double mean, double eccentricity) {
    double guess = mean;
    for (int step = 0; step < 50; step++) {
        double change = (guess - eccentricity * std::sin(guess) - mean) / (1 - eccentricity * std::cos(guess));
        guess -= change;
        if (std::fabs(change) < 1e-10)
            return guess;
    }
    std::cerr << "no convergence at " << mean << "\n";
    return guess;
}

int main() {
    std::vector<double> angle(4000);
#pragma tornado parallel
    for (int i = 0; i < 4000; i++)
        angle[i] = anomaly(i * 0.0015, 0.3);
    std::printf("%.8f %.8f\n", angle[17], angle[3999]);
}
