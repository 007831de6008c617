// Casts and distances against the whole world.
#include <algorithm>
#include <tuple>

#include "collision/cast.hpp"
#include "collision/piece_pairs.hpp"
#include "world/parts.hpp"

namespace pawl {
namespace {

/// The shape that a query brings.
struct Probe {
  Geometry geometry;
  Placement frame;

  Probe(Geometry made, const Pose& pose)
      : geometry(std::move(made)), frame{pose.position, axes_of(normalized(pose.rotation))} {
    check_position(pose.position);
    if (!geometry.facets.empty()) {
      throw DefinitionError("shape", "is a mesh or height field, which a query cannot use");
    }
  }

  explicit Probe(const Vector3& point) : Probe({.solids = {Piece{}}, .simple = true}, {.position = point}) {}
};

/// Visits at least the bodies that come within `margin` of the probe as it moves, in no promised order.
template <class Visit>
void for_each_candidate(const WorldState& state, const Probe& probe, const Vector3& travel, Fixed margin,
                        const Filter& filter, const Visit& visit) {
  check_position(probe.frame.origin + travel);
  const Bounds start = grown(bounds_of(probe.geometry.envelope, probe.frame), margin);
  const GridSweep sweep(start, travel);
  const auto consider = [&](std::uint32_t index, const Vector3& position, const Quaternion& rotation) {
    const Properties& properties = state.properties_of(index);
    const Traits& traits = properties.traits;
    if ((traits.layers & filter.mask) != 0 && (filter.sensors || !traits.sensor) &&
        overlap(grid_box_of(grown({position, position}, properties.reach)), sweep) &&
        state.id_of(index) != filter.except) {
      visit(state.id_of(index), *properties.geometry, properties.frame_at(position, rotation));
    }
  };
  std::vector<std::uint32_t> resting;
  state.resting.query(sweep, resting);
  for (const std::uint32_t index : resting) {
    consider(index, state.slots[index].rest.position, state.slots[index].rest.rotation);
  }
  for (const AwakeBody& body : state.awake) {
    consider(body.index, body.motion.position, body.motion.rotation);
  }
}

/// With `only_first`, hits beyond the nearest so far are not looked for.
std::vector<Hit> cast_probe(const WorldState& state, const Probe& probe, const Vector3& travel, const Filter& filter,
                            bool only_first) {
  std::vector<Hit> hits;
  Fixed furthest = 1;
  for_each_candidate(
      state, probe, travel, 0, filter, [&](BodyId body, const Geometry& geometry, const Placement& frame) {
        std::optional<Cast> best;
        for_each_piece_pair(
            {probe.geometry, probe.frame}, {geometry, frame}, travel, 0, [&](std::uint32_t own, std::uint32_t other) {
              const auto found = cast(geometry.piece(other, frame), probe.geometry.piece(own, probe.frame), travel,
                                      best ? best->fraction : furthest);
              best = found && (!best || found->fraction < best->fraction) ? found : best;
            });
        if (best) {
          hits.push_back({body, best->fraction, best->point, best->normal});
          furthest = only_first ? best->fraction : furthest;
        }
      });
  std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.fraction, hit.body); });
  return hits;
}

std::optional<Hit> first_of(const std::vector<Hit>& hits) {
  return hits.empty() ? std::nullopt : std::optional(hits[0]);
}

std::vector<Proximity> near_probe(const WorldState& state, const Probe& probe, Fixed within, const Filter& filter) {
  const Fixed margin = std::clamp<Fixed>(within, 0, 4 * limits::position);
  std::vector<Proximity> found;
  for_each_candidate(
      state, probe, {}, margin, filter, [&](BodyId body, const Geometry& geometry, const Placement& frame) {
        Separation best{.gap = Fixed::max()};
        for_each_piece_pair({probe.geometry, probe.frame}, {geometry, frame}, {}, margin,
                            [&](std::uint32_t own, std::uint32_t other) {
                              const Separation separation =
                                  separation_of(geometry.piece(other, frame), probe.geometry.piece(own, probe.frame));
                              best = separation.gap < best.gap ? separation : best;
                            });
        if (best.gap <= std::min(within, margin)) {
          found.push_back({body, best.gap, best.on_first, best.on_second, best.normal});
        }
      });
  std::ranges::sort(found, {}, [](const Proximity& entry) { return std::pair(entry.distance, entry.body); });
  return found;
}

}  // namespace

std::optional<Hit> World::cast_ray(const Vector3& from, const Vector3& travel, const Filter& filter) const {
  return first_of(cast_probe(parts_->state, Probe(from), travel, filter, true));
}

std::vector<Hit> World::cast_ray_all(const Vector3& from, const Vector3& travel, const Filter& filter) const {
  return cast_probe(parts_->state, Probe(from), travel, filter, false);
}

std::optional<Hit> World::cast_shape(const Shape& shape, const Pose& from, const Vector3& travel,
                                     const Filter& filter) const {
  return first_of(cast_probe(parts_->state, Probe(geometry_of(shape), from), travel, filter, true));
}

std::vector<Proximity> World::near_shape(const Shape& shape, const Pose& pose, Fixed within,
                                         const Filter& filter) const {
  return near_probe(parts_->state, Probe(geometry_of(shape), pose), within, filter);
}

std::vector<Proximity> World::near_point(const Vector3& point, Fixed within, const Filter& filter) const {
  return near_probe(parts_->state, Probe(point), within, filter);
}

}  // namespace pawl
