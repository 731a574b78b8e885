#ifndef RAY_TRACER_MATERIALS_H
#define RAY_TRACER_MATERIALS_H

#include "Geometry.h"

#include <random>

using Engine = std::minstd_rand;

inline float chance(Engine &engine) { return std::uniform_real_distribution<float>(0, 1)(engine); }

inline Triple anyDirection(Engine &engine) {
  const float height = 2 * chance(engine) - 1;
  const float angle = 2 * float(M_PI) * chance(engine), radius = std::sqrt(1 - height * height);
  return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

inline Triple mirrored(Triple direction, Triple normal) {
  return direction - normal * (2 * dot(direction, normal));
}

/// Where light goes on from a surface, and what is left of each colour.
struct Bounce {
  Triple direction, tint;
};

class Material {
public:
  virtual ~Material() = default;
  /// The normal points out of the shape.
  virtual Bounce bounce(Triple direction, Triple normal, Engine &engine) const = 0;
};

class Matte : public Material {
public:
  explicit Matte(Triple colour) : colour(colour) {}

  Bounce bounce(Triple, Triple normal, Engine &engine) const override {
    return {unit(normal + anyDirection(engine) * 0.999f), colour};
  }

private:
  Triple colour;
};

class Metal : public Material {
public:
  Metal(Triple colour, float roughness) : colour(colour), roughness(roughness) {}

  Bounce bounce(Triple direction, Triple normal, Engine &engine) const override {
    return {unit(mirrored(direction, normal) + anyDirection(engine) * roughness), colour};
  }

private:
  Triple colour;
  float roughness;
};

class Glass : public Material {
public:
  explicit Glass(float index) : index(index) {}

  Bounce bounce(Triple direction, Triple normal, Engine &engine) const override {
    const bool enters = dot(direction, normal) < 0;
    const Triple facing = enters ? normal : normal * -1;
    const float ratio = enters ? 1 / index : index, incoming = -dot(direction, facing);
    const float outgoingSquared = 1 - ratio * ratio * (1 - incoming * incoming);
    const float outgoing = std::sqrt(std::fmax(outgoingSquared, 0.0f));
    // Fresnel's equations, for light that is not polarised.
    const float across = (ratio * incoming - outgoing) / (ratio * incoming + outgoing);
    const float along = (incoming - ratio * outgoing) / (incoming + ratio * outgoing);
    if (chance(engine) < (across * across + along * along) / 2)
      return {mirrored(direction, facing), {1, 1, 1}};
    return {unit(direction * ratio + facing * (ratio * incoming - outgoing)), {1, 1, 1}};
  }

private:
  float index;
};

#endif
