#include <array>
#include <string_view>

#include "particles/assembly.hpp"
#include "particles/particles_tuning.hpp"
#include "projectiles/checks.hpp"

namespace pawl {
namespace {

enum Landmark : std::uint8_t {
  head,
  neck,
  pelvis,
  left_elbow,
  left_hand,
  left_knee,
  left_foot,
  right_elbow,
  right_hand,
  right_knee,
  right_foot,
};

struct Knot {
  std::string_view name;
  /// In heights. Its knees are bent, so that it folds at once instead of balancing.
  Vector3 place;
  /// Times the definition's.
  int radius;
  int mass;
};

constexpr auto knots = std::to_array<Knot>({
    {"head", {0, 0.91_fx, 0.01_fx}, 3, 2},
    {"neck", {0, 0.78_fx, 0}, 1, 4},
    {"pelvis", {0, 0.48_fx, -0.01_fx}, 1, 4},
    {"left_elbow", {0.13_fx, 0.64_fx, -0.02_fx}, 1, 1},
    {"left_hand", {0.18_fx, 0.48_fx, 0.04_fx}, 1, 1},
    {"left_knee", {0.06_fx, 0.25_fx, 0.04_fx}, 1, 2},
    {"left_foot", {0.08_fx, 0, 0}, 1, 1},
    {"right_elbow", {-0.13_fx, 0.64_fx, -0.02_fx}, 1, 1},
    {"right_hand", {-0.18_fx, 0.48_fx, 0.04_fx}, 1, 1},
    {"right_knee", {-0.06_fx, 0.25_fx, 0.04_fx}, 1, 2},
    {"right_foot", {-0.08_fx, 0, 0}, 1, 1},
});

struct Stick {
  Landmark a;
  Landmark b;
  /// Times the distance as it stands. One that gives is a brace, which limits how far a joint folds.
  Fixed least = 1;
  Fixed most = 1;
};

constexpr auto sticks = std::to_array<Stick>({
    {neck, head},
    {neck, pelvis},
    {neck, left_elbow},
    {left_elbow, left_hand},
    {pelvis, left_knee},
    {left_knee, left_foot},
    {neck, right_elbow},
    {right_elbow, right_hand},
    {pelvis, right_knee},
    {right_knee, right_foot},
    {head, pelvis, 0.93_fx, 2},
    {neck, left_hand, 0.5_fx, 2},
    {neck, right_hand, 0.5_fx, 2},
    {neck, left_knee, 0.75_fx, 2},
    {neck, right_knee, 0.75_fx, 2},
    {pelvis, left_foot, 0.6_fx, 2},
    {pelvis, right_foot, 0.6_fx, 2},
    {left_elbow, right_elbow, 0.6_fx, 2},
    {left_knee, right_knee, 0.6_fx, 2.8_fx},
});

}  // namespace

std::vector<ParticleId> add_stick_figure(World& world, const StickFigureDef& definition) {
  flight::check_range("height", definition.height, limits::shortest_figure, limits::tallest_figure);
  const Pose pose{definition.position, normalized(definition.rotation)};
  std::vector<ParticleDef> particles;
  particles.reserve(knots.size());
  for (const Knot& knot : knots) {
    ParticleDef& particle = particles.emplace_back(ParticleDef{
        .name = definition.name.empty() ? "" : definition.name + "." + std::string(knot.name),
        .position = transform(pose, knot.place * definition.height + Vector3{0, definition.stuff.radius, 0}),
        .velocity = definition.velocity,
        .stuff = definition.stuff});
    particle.stuff.radius *= knot.radius;
    particle.stuff.mass = particle.stuff.mass * knot.mass;
  }
  std::vector<verlet::Link> links;
  links.reserve(sticks.size());
  for (const Stick& stick : sticks) {
    const Fixed span = length(knots[stick.b].place - knots[stick.a].place) * definition.height;
    links.push_back({.a = stick.a,
                     .b = stick.b,
                     .length = span * stick.most,
                     .min_length = span * stick.least,
                     .brace = stick.least != stick.most});
  }
  return verlet::add_assembly(world, particles, std::move(links));
}

}  // namespace pawl
