// The engines and distributions of <random> give the host's sequences.
#include <algorithm>
#include <cstdio>
#include <random>

int main() {
  enum { N = 200 };
  static double out[N][4];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    std::mt19937_64 engine(i);
    out[i][0] = std::uniform_int_distribution<long>(-i, 1000 * i)(engine);
    out[i][0] += std::exponential_distribution<double>(2)(engine);
    out[i][0] += std::bernoulli_distribution(0.3)(engine);
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    std::mt19937 engine(i);
    out[i][1] = std::uniform_real_distribution<float>(0, 8)(engine);
    out[i][1] += std::gamma_distribution<double>(1.5, 2)(engine);
    out[i][1] += std::poisson_distribution<int>(4)(engine);
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    std::default_random_engine engine(i + 1);
    int cards[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    std::shuffle(cards, cards + 10, engine);
    out[i][2] = cards[0] * 100 + cards[4] * 10 + cards[9];
    out[i][3] = std::lognormal_distribution<double>(0, 1)(engine);
  }
  for (int k = 0; k < 4; k++) {
    double sum = 0;
    for (int i = 0; i < N; i++)
      sum += out[i][k] * (1 + i % 3);
    std::printf("%.9e\n", sum);
  }
}
