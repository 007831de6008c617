// Particles in frames and traces: a ball for each, and a rod for each link.
#include <algorithm>

#include "numbers/algebra.hpp"
#include "particles/particles_tuning.hpp"
#include "particles/store.hpp"

namespace pawl::verlet {
namespace {

/// Above the index and generation of every particle.
constexpr std::uint64_t link_bit = std::uint64_t{1} << 55;

/// The shortest turn that brings the y axis along a vector.
Quaternion along_y(const Vector3& vector) {
  const Vector3 direction = normalized(vector);
  if (direction.x == 0 && direction.z == 0) {
    return direction.y < 0 ? Quaternion{1, 0, 0, 0} : Quaternion{};
  }
  return normalized(Quaternion{direction.z, 0, -direction.x, 1 + direction.y});
}

Fixed drawn_length(const Link& link, Fixed span) {
  if (link.min_length == link.length) {
    return link.length;
  }
  return std::max<std::int64_t>(round(std::min(span, link.length) / tuning::drawn_cord_step), 1) *
         tuning::drawn_cord_step;
}

}  // namespace

void Store::present(const World& /*world*/, Frame& frame) const {
  for (std::uint32_t index = 0; index < particles_.size(); ++index) {
    if (const Particle& particle = particles_[index]; particle.used) {
      frame.items.push_back({.id = item_of(kind, std::uint64_t{index} << 32 | particle.generation),
                             .name = particle.name,
                             .look = {.shape = Sphere{particle.stuff.radius}, .material = particle.stuff.material},
                             .pose = {.position = state_of(index).position}});
    }
  }
  for (std::uint32_t place = 0; place < links_.size(); ++place) {
    if (const Link& link = links_[place]; !link.brace) {
      const Vector3 a = state_of(link.a).position;
      const Vector3 b = state_of(link.b).position;
      const ParticleStuff& stuff = particles_[link.a].stuff;
      const Cylinder rod{std::min(stuff.radius, particles_[link.b].stuff.radius), drawn_length(link, length(b - a))};
      frame.items.push_back({.id = item_of(kind, link_bit | link.number),
                             .look = {.shape = rod, .material = stuff.material},
                             .pose = {half(a + b), along_y(b - a)}});
    }
  }
}

void Store::mark(const World& /*world*/, std::vector<Marker>& markers) const {
  for (std::uint32_t index = 0; index < particles_.size(); ++index) {
    if (const Particle& particle = particles_[index]; particle.used && !particle.name.empty()) {
      const ParticleState state = state_of(index);
      markers.push_back({.name = particle.name,
                         .pose = {.position = state.position},
                         .velocity = state.velocity,
                         .awake = state.awake});
    }
  }
}

}  // namespace pawl::verlet
