#include "characters/surroundings.hpp"

#include <algorithm>

#include "characters/characters_tuning.hpp"
#include "characters/walker.hpp"
#include "collision/feature.hpp"
#include "collision/piece_pairs.hpp"
#include "joints/joint_table.hpp"
#include "world/access.hpp"

namespace pawl::walking {
namespace {

Vector3 nearest_on(const Facet& facet, const Vector3& point) {
  std::optional<Vector3> nearest;
  for (std::size_t side = 0; side < 3; ++side) {
    const Vector3& from = facet.corners[side];
    const Vector3 edge = facet.corners[(side + 1) % 3] - from;
    if (exact_dot(cross(facet.normal, edge), point - from) < detail::Wide{}) {
      const Vector3 on_edge = from + edge * std::clamp<Fixed>(dot(point - from, edge) / dot(edge, edge), 0, 1);
      nearest = !nearest || squared_length(point - on_edge) < squared_length(point - *nearest) ? on_edge : nearest;
    }
  }
  return nearest ? *nearest : point - facet.normal * dot(point - facet.corners[0], facet.normal);
}

/// Most facets lie below the probe, and those need no search: what is nearest its lower end is nearest all of it.
Separation separation_from(const Piece& piece, const Piece& probe, Fixed give_up) {
  if (piece.core.kind == Core::Kind::facet) {
    const Vector3 end = probe.placement.origin - probe.core.half_size;
    const Vector3 point = piece.placement.to_world(nearest_on(*piece.core.facet, piece.placement.to_local(end)));
    if (end.y - point.y > tuning::coincident) {
      const Vector3 normal = normalized(end - point);
      const Fixed gap = dot(end - point, normal) - probe.core.radius;
      return {normal, gap, point, point + normal * gap};
    }
  }
  return separation_of(piece, probe, {.give_up = give_up});
}

/// A face's own normal replaces the search's, on which a standing character would creep.
void find_face(const Piece& piece, Surface& surface) {
  const Placement& frame = piece.placement;
  const Vector3 face = frame.axes.to_world(face_normal_at(
      piece.core, frame.to_local(surface.point), frame.axes.to_local(surface.normal), tuning::character_graze));
  const bool is_round = piece.core.kind == Core::Kind::segment || piece.core.kind == Core::Kind::frustum;
  const bool matches = dot(face, surface.normal) >= tuning::character_face_cosine;
  surface.on_face = matches || (is_round && face == Vector3{});
  surface.normal = matches ? face : surface.normal;
}

/// The next piece of a flat floor or wall shows an edge that nothing can meet. Pieces also repeat a shared edge.
bool hides(const Surface& nearer, const Surface& further) {
  const Vector3 offset = further.point - nearer.point;
  return (nearer.on_face || length_bound(offset) <= tuning::character_touch) &&
         dot(offset, nearer.normal) <= tuning::character_graze;
}

}  // namespace

Piece probe_at(const Vector3& bottom, Fixed radius, Fixed height) {
  return {.core = {.half_size = upwards(std::max<Fixed>(half(height) - radius, 0)), .radius = radius},
          .placement = {.origin = bottom + upwards(half(height))}};
}

bool Surroundings::Neighbour::is_solid(const Vector3& normal, Fixed gap) const {
  return !properties->traits.one_way ||
         (dot(normal, frame.axes.y) >= tuning::one_way_cosine && gap >= -tuning::character_touch);
}

Surroundings::Surroundings(const World& world, BodyId character, std::span<const BodyId> bodies)
    : world_(world), mass_(world.mass(character)) {
  const WorldState& state = state_of(world);
  const Traits& own = state.properties_of(character.index).traits;
  for (const BodyId body : bodies) {
    const Properties& properties = state.properties_of(body.index);
    const Traits& other = properties.traits;
    if (body != character && !own.sensor && !other.sensor && (own.layers & other.mask) != 0 &&
        (other.layers & own.mask) != 0 && !are_joined(state, pair_of(body.index, character.index))) {
      const Motion motion = state.motion_of(body.index);
      neighbours_.push_back({body, &properties, properties.frame_at(motion.position, motion.rotation)});
    }
  }
}

template <class Visit>
void Surroundings::for_each_piece(const Piece& probe, const Vector3& travel, Fixed margin, const Visit& visit) const {
  for (const Neighbour& neighbour : neighbours_) {
    const Geometry& geometry = *neighbour.properties->geometry;
    for_each_piece_near({geometry, neighbour.frame}, probe, travel, margin,
                        [&](std::uint32_t index) { visit(neighbour, geometry.piece(index, neighbour.frame)); });
  }
}

std::vector<Surface> Surroundings::surfaces_near(const Piece& probe, Fixed within) const {
  std::vector<Surface> found;
  for_each_piece(probe, {}, within, [&](const Neighbour& neighbour, const Piece& piece) {
    const Separation separation = separation_from(piece, probe, within);
    if (separation.gap > within || !neighbour.is_solid(separation.normal, separation.gap)) {
      return;
    }
    const Properties& properties = *neighbour.properties;
    Surface surface{.body = neighbour.body,
                    .gap = separation.gap,
                    .point = separation.on_first,
                    .normal = separation.normal,
                    .velocity = velocity_at(world_, neighbour.body, separation.on_first)};
    if (properties.is_dynamic()) {
      surface.weight = (properties.mass / mass_).to_fixed();
    } else {
      surface.belt = properties.traits.surface_velocity;
    }
    find_face(piece, surface);
    // Where a face and its neighbour's edge are equally near, the face must come first.
    const auto order = [](const Surface& one) { return one.on_face ? one.gap - tuning::coincident : one.gap; };
    found.insert(std::ranges::upper_bound(found, order(surface), {}, order), surface);
  });
  std::size_t kept = 0;
  for (const Surface& surface : found) {
    if (std::ranges::none_of(std::span(found).first(kept),
                             [&](const Surface& nearer) { return hides(nearer, surface); })) {
      found[kept++] = surface;
    }
  }
  found.resize(kept);
  return found;
}

bool Surroundings::overlaps(const Piece& probe) const {
  bool any = false;
  for_each_piece(probe, {}, 0, [&](const Neighbour& neighbour, const Piece& piece) {
    any = any ||
          (!neighbour.properties->traits.one_way && separation_from(piece, probe, 0).gap < -tuning::character_graze);
  });
  return any;
}

std::optional<Cast> Surroundings::sweep(const Piece& probe, Fixed rise) const {
  // A thinner probe goes, and what it was spared is taken back where it stops.
  const Fixed spared = std::min(probe.core.radius, tuning::character_graze);
  Piece thinner = probe;
  thinner.core.radius -= spared;
  const Vector3 travel = upwards(rise + with_sign_of(spared, rise));
  std::optional<Cast> first;
  for_each_piece(thinner, travel, 0, [&](const Neighbour& neighbour, const Piece& piece) {
    const std::optional<Cast> hit = cast(piece, thinner, travel, first ? first->fraction : 1);
    if (hit && (!first || hit->fraction < first->fraction) &&
        (!neighbour.properties->traits.one_way || neighbour.is_solid(hit->normal, separation_of(piece, probe).gap))) {
      first = hit;
    }
  });
  if (first) {
    const Fixed distance = first->fraction * abs(travel.y) - spared / abs(first->normal.y);
    first->fraction = std::clamp<Fixed>(distance / abs(rise), 0, 1);
  }
  return first;
}

}  // namespace pawl::walking
