#include "water/ice.hpp"

#include <utility>

#include "numbers/algebra.hpp"
#include "pawl/sim/character.hpp"
#include "tuning.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// One box, unless the pool is larger than a body may be.
std::vector<BodyDef> sheets_of(const Pool& pool) {
  Bounds ice = pool.region();
  ice.min.y = pool.liquid.max.y;
  const Vector3 whole = ice.max - ice.min;
  const auto count = [](Fixed size) { return (size.raw() - 1) / limits::largest_static_body.raw() + 1; };
  const std::int64_t columns = count(whole.x);
  const std::int64_t rows = count(whole.z);
  const Vector3 size{whole.x / columns, whole.y, whole.z / rows};
  std::vector<BodyDef> sheets;
  sheets.reserve(static_cast<std::size_t>(rows * columns));
  for (std::int64_t place = 0; place < rows * columns; ++place) {
    sheets.push_back({.type = BodyType::immovable,
                      .shape = Box{size},
                      .position = ice.min + half(size) + each_times(size, {place % columns, 0, place / columns}),
                      .friction = tuning::ice_friction});
  }
  return sheets;
}

void hold_bodies(World& world, Pool& pool, const BodyDef& sheet) {
  for (const Proximity& near : world.near_shape(sheet.shape, {.position = sheet.position})) {
    if (world.type(near.body) != BodyType::dynamic || near.distance > -tuning::ice_grip_depth) {
      continue;
    }
    BodyDef body = world.definition(near.body);
    if ((body.mask & sheet.layers) == 0 || body.layers == 0) {
      continue;
    }
    if (is_character(world, near.body)) {
      // A player must not be stuck for as long as the frost lasts.
      world.set_pose(near.body, {{body.position.x, pool.definition.max.y, body.position.z}, body.rotation});
    } else {
      body.type = BodyType::immovable;
      world.redefine(near.body, body);
      pool.held.push_back(near.body);
    }
  }
}

void release(World& world, BodyId id) {
  if (!world.contains(id) || world.type(id) != BodyType::immovable) {
    return;
  }
  BodyDef body = world.definition(id);
  body.type = BodyType::dynamic;
  try {
    world.redefine(id, body);
  } catch (const DefinitionError&) {
    // It was redefined in the ice as something that cannot move, such as a mesh, and so it stays.
    return;
  }
}

}  // namespace

void freeze(World& world, Pool& pool) {
  for (const BodyDef& sheet : sheets_of(pool)) {
    hold_bodies(world, pool, sheet);
    pool.ice.push_back(world.add(sheet));
  }
}

void thaw(World& world, Pool& pool, std::span<Pool> others) {
  for (const BodyId sheet : std::exchange(pool.ice, {})) {
    if (world.contains(sheet)) {
      world.remove(sheet);
    }
  }
  const std::vector<BodyId> released = std::exchange(pool.held, {});
  for (const BodyId body : released) {
    release(world, body);
  }
  for (Pool& other : others) {
    if (!released.empty() && !other.ice.empty() &&
        overlap(other.region(), grown(pool.region(), limits::largest_moving_body))) {
      for (const BodyDef& sheet : sheets_of(other)) {
        hold_bodies(world, other, sheet);
      }
    }
  }
}

}  // namespace pawl
