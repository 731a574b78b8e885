// Marked loops in ordinary C++: containers, members, operators and a reduction. Particles orbit in
// a harmonic well, and the program checks that their energy is conserved.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

struct Vector {
  double x, y, z;

  Vector &operator+=(const Vector &other) {
    x += other.x;
    y += other.y;
    z += other.z;
    return *this;
  }
  Vector operator*(double scale) const { return {x * scale, y * scale, z * scale}; }
  double squaredLength() const { return x * x + y * y + z * z; }
};

struct Particle {
  Vector position, velocity;
};

class Cloud {
public:
  Cloud(std::size_t count, unsigned seed) : particles(count) {
    std::mt19937 engine(seed);
    std::normal_distribution<double> normal;
    const auto draw = [&] { return Vector{normal(engine), normal(engine), normal(engine)}; };
    std::generate(particles.begin(), particles.end(), [&] { return Particle{draw(), draw()}; });
  }

  // One leapfrog step.
  void advance(double step) {
#pragma tornado parallel
    for (std::size_t i = 0; i < particles.size(); i++) {
      Particle &particle = particles[i];
      particle.position += particle.velocity * (step / 2);
      particle.velocity += particle.position * -step;
      particle.position += particle.velocity * (step / 2);
    }
  }

  double energy() const {
    double sum = 0;
#pragma tornado parallel
    for (std::size_t i = 0; i < particles.size(); i++)
      sum += particles[i].position.squaredLength() + particles[i].velocity.squaredLength();
    return sum / 2;
  }

  std::map<int, int> countByRadius() const {
    std::map<int, int> counts;
    for (const Particle &particle : particles)
      counts[static_cast<int>(std::sqrt(particle.position.squaredLength()))]++;
    return counts;
  }

private:
  std::vector<Particle> particles;
};

} // namespace

int main() {
  constexpr int count = 20000, steps = 50;
  Cloud cloud(count, 1);
  const double before = cloud.energy();
  for (int step = 0; step < steps; step++)
    cloud.advance(0.01);
  const double drift = std::abs(cloud.energy() / before - 1);

  for (const auto &shell : cloud.countByRadius())
    std::cout << "radius " << shell.first << std::setw(7) << shell.second << ' '
              << std::string(shell.second * 100 / count, '#') << '\n';
  const bool conserved = drift < 1e-5;
  std::cout << "energy " << (conserved ? "is conserved" : "DRIFTED") << '\n';
  return conserved ? EXIT_SUCCESS : EXIT_FAILURE;
}
