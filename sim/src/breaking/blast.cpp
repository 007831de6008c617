// A blast is judged whole on the world as it finds it, and only then acts.
#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "breaking/cover.hpp"
#include "breaking/harm.hpp"
#include "pawl/sim/water.hpp"
#include "projectiles/speck.hpp"

namespace pawl::wrecking {
namespace {

struct Victim {
  const Neighbour* body = nullptr;
  /// The centre of the blast itself, if that is inside the body.
  Vector3 nearest{};
  Fixed distance{};
};

/// The nearest first, and then in order of id.
std::vector<Victim> victims_of(const ExplosionDef& blast, const Cover& cover, const HealthTable& table) {
  std::vector<Victim> victims;
  for (const Neighbour& body : cover.bodies()) {
    if (!body.properties->is_dynamic() && table.find(body.body) == nullptr) {
      continue;
    }
    const auto spot = body.nearest(blast.position, blast.radius);
    if (spot && spot->distance < blast.radius && cover.exposes(body, *spot)) {
      victims.push_back({&body, spot->distance > 0 ? spot->point : blast.position, std::max<Fixed>(spot->distance, 0)});
    }
  }
  std::ranges::sort(victims, {}, [](const Victim& victim) { return std::pair(victim.distance, victim.body->body); });
  return victims;
}

Fixed strength_at(const ExplosionDef& blast, Fixed distance) { return 1 - distance / blast.radius; }

/// What is at the very centre goes up.
Vector3 direction_of(const Vector3& vector) { return vector == Vector3{} ? Vector3{0, 1, 0} : normalized(vector); }

/// The blast acts as a sheet that sticks to what it meets, so a body gains the share sheet / (sheet + mass) of its
/// speed. `size` is that of the body's bounding box, and `direction` is in the same axes.
Fixed speed_gained(const ExplosionDef& blast, Fixed distance, Scaled mass, const Vector3& size,
                   const Vector3& direction) {
  const auto [x, y, z] = each_min(size, splat(2 * blast.radius));
  const Scaled sheet = Scaled(length(each_times(direction, {y * z, z * x, x * y}))) * tuning::blast_sheet_density;
  const Fixed speed = blast.push.value_or(tuning::blast_speed_per_root_radius * sqrt(blast.radius));
  return speed * strength_at(blast, distance) * (sheet / (sheet + mass)).to_fixed();
}

void push(World& world, const ExplosionDef& blast, const Victim& victim) {
  const Neighbour& body = *victim.body;
  if (!body.properties->is_dynamic() || !world.contains(body.body)) {
    return;
  }
  // The line to the centre alone would drive a slab sideways when a blast goes off above one end.
  const Vector3 direction =
      direction_of(normalized(body.centre - blast.position) + normalized(victim.nearest - blast.position));
  const Bounds box = bounds_of(body.geometry().envelope, {});
  const Scaled mass = body.properties->mass;
  const Fixed speed =
      speed_gained(blast, victim.distance, mass, box.max - box.min, body.frame.axes.to_local(direction));
  if (speed > 0) {
    world.apply_impulse(body.body, (mass * speed) * direction,
                        body.centre + (victim.nearest - body.centre) * tuning::blast_lever_share);
  }
}

void push(Fragment& fragment, const ExplosionDef& blast, const Cover& cover) {
  const Shard& shard = *fragment.shard;
  const Vector3 offset = fragment.pose.position - blast.position;
  if (const Fixed distance = length(offset);
      distance < blast.radius && cover.exposes(fragment.pose.position, shard.mass, shard.source)) {
    const Vector3 direction = direction_of(offset);
    const Vector3 local = rotate(inverse(fragment.pose.rotation), direction);
    fragment.velocity += direction * speed_gained(blast, distance, shard.mass, shard.size, local);
    fragment.limit_speeds();
  }
}

void push_specks(World& world, const ExplosionDef& blast, const Cover& cover) {
  const Kick kick = [&](const Speck& speck) {
    const Vector3 offset = speck.position - blast.position;
    const Fixed distance = length(offset);
    if (distance >= blast.radius || !cover.exposes(speck.position, speck.mass)) {
      return Vector3{};
    }
    return direction_of(offset) * speed_gained(blast, distance, speck.mass, splat(2 * speck.radius), {1, 0, 0});
  };
  kick_projectiles(world, kick);
  kick_particles(world, kick);
}

void raise_waves(World& world, const ExplosionDef& blast, const Cover& cover) {
  for (const WaterId water : waters(world)) {
    const WaterDef pool = water_definition(world, water);
    const Vector3 nearest = each_min(each_max(blast.position, pool.min), pool.max);
    const Fixed distance = length(nearest - blast.position);
    // From a bank, the line to the water's very edge would always meet the bank, so it is drawn level.
    const bool is_beside = nearest.x != blast.position.x || nearest.z != blast.position.z;
    const Vector3 seen{nearest.x, (is_beside ? blast.position.y : nearest.y) + tuning::blast_clearance, nearest.z};
    if (distance < blast.radius && (distance == 0 || cover.exposes(seen))) {
      const Fixed share_at_surface = blast.radius / (blast.radius + pool.max.y - nearest.y);
      raise_wave(world, nearest, tuning::blast_wave_share * (blast.radius - distance) * share_at_surface);
    }
  }
}

}  // namespace

void blast(World& world, Breaking& breaking, const ExplosionDef& definition) {
  breaking.now.coming.blasts.push_back({definition.position, definition.radius, definition.source});
  const Cover cover(world, definition.position, definition.radius);
  for (const Victim& victim : victims_of(definition, cover, breaking.table)) {
    hurt(world, breaking,
         {.cause = DamageEvent::Cause::blast,
          .body = victim.body->body,
          .source = definition.source,
          .point = victim.nearest,
          .amount = definition.damage * strength_at(definition, victim.distance)});
    push(world, definition, victim);
  }
  // What it has just shattered is pushed piece by piece.
  for (Fragment& fragment : breaking.now.fragments) {
    push(fragment, definition, cover);
  }
  push_specks(world, definition, cover);
  raise_waves(world, definition, cover);
}

}  // namespace pawl::wrecking
