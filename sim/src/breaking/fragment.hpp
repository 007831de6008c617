// Fragments are moved by the world and never move it. So they cannot hold anything up, or throw it out of an overlap.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pawl/sim/breaking.hpp"

namespace pawl::wrecking {

/// What stays the same about a fragment. Copies of a world share it.
struct Shard {
  /// About its centroid.
  Shape shape = Hull{};
  Material material = Material::none;
  Scaled mass{};
  Scaled density{};
  /// The body that it was part of, and that body's layers.
  BodyId source{};
  std::uint32_t layers = 0;
  std::uint32_t mask = 0;

  // `sealed` derives these.
  Vector3 size{};
  Fixed reach{};
  /// The radius of gyration, taken to be the same about every axis.
  Fixed gyration{};
  std::uint64_t hash = 0;

  [[nodiscard]] const SharedList<Vector3>& corners() const { return std::get<Hull>(shape).points; }

  void fields(Fields& field);
};

std::shared_ptr<const Shard> sealed(Shard shard);

struct Fragment {
  /// Not among the fields.
  std::shared_ptr<const Shard> shard{};
  /// Part of its item's id.
  std::uint64_t number = 0;
  std::uint32_t ticks_left = 0;
  /// 0 once it has cut something.
  Fixed damage{};
  Pose pose{};
  Vector3 velocity{};
  Vector3 angular_velocity{};

  void limit_speeds();
  void fields(Fields& field);
};

/// The fragments of a body as it is now, not yet numbered. It draws on the world's generator.
std::vector<Fragment> fragments_of(World& world, BodyId body, const ShatterDef& definition);

/// Takes one step, and drops those whose time is up. Returns the harm that sharp ones do.
std::vector<DamageEvent> move_fragments(const World& world, std::vector<Fragment>& fragments);

}  // namespace pawl::wrecking
