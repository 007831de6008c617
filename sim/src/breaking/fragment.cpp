// What a fragment is, and how a body becomes fragments.
#include "breaking/fragment.hpp"

#include "breaking/breaking_tuning.hpp"
#include "breaking/cutting.hpp"
#include "breaking/surroundings.hpp"
#include "pawl/sim/world.hpp"
#include "state/hashing.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {
namespace {

Scaled density_of(const Properties& properties) {
  const Traits& traits = properties.traits;
  if (traits.density) {
    return *traits.density;
  }
  if (const Scaled volume = properties.geometry->solid.volume; traits.mass && volume > 0) {
    return *traits.mass / volume;
  }
  // A static body has no mass, so a cubic metre of its material is weighed.
  const auto cube = std::make_shared<const Geometry>(geometry_of(Box{}));
  return make_properties(Traits({.material = traits.material}), cube, 1)->mass;
}

/// No longer than 1.
Vector3 random_vector(Random& random) {
  Vector3 vector;
  for (int axis = 0; axis < 3; ++axis) {
    vector[axis] = random.between(-1, 1);
  }
  return limited(vector, 1);
}

/// Outwards and at random, with no momentum in all.
void scatter(std::vector<Fragment>& fragments, const Neighbour& whole, Random& random) {
  Scaled mass;
  for (const Fragment& fragment : fragments) {
    mass = mass + fragment.shard->mass;
  }
  Vector3 drift;
  for (Fragment& fragment : fragments) {
    const Vector3 outward = (fragment.pose.position - whole.centre) / whole.properties->reach;
    const Vector3 parting = half(outward + random_vector(random)) * tuning::fragment_scatter_speed;
    fragment.velocity += parting;
    fragment.angular_velocity += random_vector(random) * (tuning::fragment_scatter_speed / fragment.shard->reach);
    drift += parting * (fragment.shard->mass / mass).to_fixed();
  }
  for (Fragment& fragment : fragments) {
    fragment.velocity -= drift;
    fragment.limit_speeds();
  }
}

}  // namespace

void Shard::fields(Fields& field) {
  field("shape", shape);
  field("material", material);
  field("mass", mass);
  field("density", density);
  field("source", source);
  field("layers", layers);
  field("mask", mask);
}

std::shared_ptr<const Shard> sealed(Shard shard) {
  const Bounds bounds = bounds_of(shard.shape);
  shard.size = bounds.max - bounds.min;
  shard.reach = length(std::ranges::max(shard.corners(), {}, squared_length));
  // Between those of the bounding box and of the ellipsoid within it.
  shard.gyration = length(shard.size) / 5;
  shard.hash = hash_fields(shard);
  return std::make_shared<const Shard>(std::move(shard));
}

void Fragment::limit_speeds() {
  velocity = limited(velocity, limits::speed);
  angular_velocity = limited(angular_velocity, limits::fragment_spin);
}

void Fragment::fields(Fields& field) {
  field("number", number);
  field("ticks_left", ticks_left);
  field("damage", damage);
  field("pose", pose);
  field("velocity", velocity);
  field("angular_velocity", angular_velocity);
}

std::vector<Fragment> fragments_of(World& world, BodyId body, const ShatterDef& definition) {
  const Neighbour whole(world, body);
  const Traits& traits = whole.properties->traits;
  const Scaled density = density_of(*whole.properties);
  const Quaternion rotation = world.pose(body).rotation;
  const Fixed ticks = definition.lifetime * world.definition().tick_rate;
  std::vector<Fragment> fragments;
  for (Cutting& cutting : cut_up(whole.geometry(), definition.count, world.random())) {
    const Vector3 position = whole.frame.to_world(cutting.centre);
    const Fixed life = ticks * world.random().between(tuning::fragment_shortest_life_share, 1);
    if (largest_of(abs(position)) <= limits::position) {
      fragments.push_back({.shard = sealed({.shape = Hull{std::move(cutting.corners)},
                                            .material = traits.material,
                                            .mass = density * cutting.volume,
                                            .density = density,
                                            .source = body,
                                            .layers = traits.layers,
                                            .mask = traits.mask}),
                           .ticks_left = static_cast<std::uint32_t>(std::max<std::int64_t>(round(life), 1)),
                           .damage = definition.damage,
                           .pose = {position, rotation},
                           .velocity = whole.velocity_at(position),
                           .angular_velocity = whole.angular_velocity});
    }
  }
  scatter(fragments, whole, world.random());
  return fragments;
}

}  // namespace pawl::wrecking
