#include "projectiles/obstacles.hpp"

#include <algorithm>

#include "projectiles/projectiles_tuning.hpp"
#include "world/parts.hpp"

namespace pawl::flight {
namespace {

bool is_seen(BodyId body, const Properties& properties, const Filter& filter) {
  return (properties.traits.layers & filter.mask) != 0 && !properties.traits.sensor && body != filter.except;
}

Obstacle obstacle_at(BodyId body, const Properties& properties, const Pose& pose) {
  return {.id = body,
          .properties = &properties,
          .frame = properties.frame_at(pose.position, pose.rotation),
          .centre = pose.position};
}

/// The shorter way, as an axis times an angle.
Vector3 turn_between(const Quaternion& from, const Quaternion& to) {
  if (from == to) {
    return {};
  }
  const Quaternion change = to * inverse(from);
  const Vector3 axis{change.x, change.y, change.z};
  return normalized(axis) * with_sign_of(2 * atan2(length(axis), abs(change.w)), change.w);
}

Obstacle awake_obstacle(const WorldState& state, const Workspace& work, const AwakeBody& body) {
  const Motion& motion = body.motion;
  Obstacle obstacle =
      obstacle_at(state.id_of(body.index), state.properties_of(body.index), {motion.position, motion.rotation});
  obstacle.awake = true;
  // A body that was woken after the step took no part in it.
  const std::uint32_t place = body.index < work.participant_of.size() ? work.participant_of[body.index] : no_body;
  if (place < work.participants.size() && work.participants[place].index == body.index) {
    const Participant& before = work.participants[place];
    const Vector3 moved = motion.position - before.position;
    const bool jumped = length_bound(moved) > length_bound(before.travel) + tuning::sweep_jump;
    obstacle.travel = jumped ? before.travel : moved;
    obstacle.turn = turn_between(before.rotation, motion.rotation);
  }
  return obstacle;
}

GridBox swept_box(const Obstacle& obstacle) {
  const Properties& properties = *obstacle.properties;
  const Bounds end = bounds_of(properties.geometry->envelope, obstacle.frame);
  const Bounds turned = grown(end, length_bound(obstacle.turn) * properties.reach);
  const Bounds ball = bounds_around(obstacle.centre, properties.reach);
  return grid_box_of(swept({each_max(turned.min, ball.min), each_min(turned.max, ball.max)}, -obstacle.travel));
}

/// Against the body as it is at the end of the step.
std::optional<Meeting> sweep_chord(const Obstacle& obstacle, const Vector3& from, const Vector3& travel,
                                   const Path& path) {
  std::optional<Nearness> first;
  obstacle.for_each_piece(from, travel, path.radius, [&](const Piece& piece) {
    const Placement& frame = piece.placement;
    auto found = sweep_sphere(piece.core, frame.to_local(from), frame.axes.to_local(travel), path.radius);
    if (!found || (first && std::pair(first->fraction, first->gap) <= std::pair(found->fraction, found->gap))) {
      return;
    }
    found->normal = frame.axes.to_world(found->normal);
    if (obstacle.holds(*found) && !(path.escapes && found->gap < -tuning::projectile_lift)) {
      first = found;
    }
  });
  return first ? std::optional(Meeting{*first, from + travel * first->fraction, obstacle}) : std::nullopt;
}

/// The shares of the path between which it is level with the body's bounding sphere.
std::pair<Fixed, Fixed> shares_beside(const Obstacle& obstacle, const Path& path) {
  const Vector3 body_travel = obstacle.travel * (1 - path.time);
  const Vector3 closing = path.travel - body_travel;
  const Fixed distance = length(closing);
  const Fixed reach = obstacle.properties->reach + path.radius + tuning::sweep_chord_error;
  if (distance <= reach) {
    return {0, 1};
  }
  const Fixed ahead = dot(obstacle.centre - body_travel - path.from, closing) / distance;
  return {std::max<Fixed>((ahead - reach) / distance, 0), std::min<Fixed>((ahead + reach) / distance, 1)};
}

std::optional<Meeting> sweep_turning(const Obstacle& obstacle, const Path& path) {
  const auto [begin, end] = shares_beside(obstacle, path);
  if (begin >= end) {
    return std::nullopt;
  }
  const auto seen_at = [&](Fixed share) {
    if (share == 0 && path.left == obstacle.id) {
      return path.left_from;
    }
    return obstacle.carried(path.from + path.travel * share, path.time + (1 - path.time) * share);
  };
  const Fixed angle = length_bound(obstacle.turn) * (1 - path.time) * (end - begin);
  const Fixed distance = length_bound(path.travel - obstacle.travel * (1 - path.time)) * (end - begin);
  const Fixed bow = angle * (2 * distance + angle * obstacle.properties->reach) / 8;
  // The bow of each chord falls with the square of their number.
  int chords = 1;
  while (chords < tuning::most_sweep_chords && bow > chords * chords * tuning::sweep_chord_error) {
    ++chords;
  }
  const Fixed each = (end - begin) / chords;
  Vector3 from = seen_at(begin);
  for (int chord = 1; chord <= chords; ++chord) {
    const Vector3 to = seen_at(chord == chords ? end : begin + each * chord);
    if (auto meeting = sweep_chord(obstacle, from, to - from, path)) {
      meeting->fraction = std::min(begin + each * (chord - 1 + meeting->fraction), end);
      return meeting;
    }
    from = to;
  }
  return std::nullopt;
}

std::optional<Meeting> sweep_body(const Obstacle& obstacle, const Path& path) {
  if (obstacle.turn != Vector3{}) {
    return sweep_turning(obstacle, path);
  }
  const Vector3 from = path.left == obstacle.id ? path.left_from : obstacle.carried(path.from, path.time);
  return sweep_chord(obstacle, from, path.from + path.travel - from, path);
}

}  // namespace

Vector3 Obstacle::carried(const Vector3& point, Fixed time) const {
  if (!awake || time == 1) {
    return point;
  }
  const Fixed rest = 1 - time;
  const Vector3 moved = point + travel * rest;
  return turn == Vector3{} ? moved : centre + rotate(from_rotation_vector(turn * rest), moved - centre);
}

bool Obstacle::holds(const Nearness& nearness) const {
  return !properties->traits.one_way ||
         (dot(nearness.normal, frame.axes.y) >= tuning::one_way_cosine && nearness.gap >= -tuning::thickest_skin);
}

Obstacles::Obstacles(const World& world) : resting_(state_of(world).resting), slots_(state_of(world).slots) {
  const WorldState& state = state_of(world);
  std::vector<GridBox> boxes;
  boxes.reserve(state.awake.size());
  awake_.reserve(state.awake.size());
  for (const AwakeBody& body : state.awake) {
    boxes.push_back(swept_box(awake_.emplace_back(awake_obstacle(state, WorldAccess::parts(world).workspace, body))));
  }
  awake_tree_.build(boxes);
}

template <class Region, class Visit>
void Obstacles::for_each_near(const Region& region, const Filter& filter, const Visit& visit) {
  nearby_.clear();
  resting_.query(region, nearby_);
  for (const std::uint32_t index : nearby_) {
    const Slot& slot = slots_[index];
    if (const BodyId body{index, slot.generation}; is_seen(body, *slot.properties, filter)) {
      visit(obstacle_at(body, *slot.properties, slot.rest));
    }
  }
  awake_tree_.query(region, [&](std::uint32_t place) {
    if (const Obstacle& obstacle = awake_[place]; is_seen(obstacle.id, *obstacle.properties, filter)) {
      visit(obstacle);
    }
  });
}

Meeting* Obstacles::sweep(const Path& path) {
  Meeting* first = nullptr;
  const auto order = [](const Meeting& met) { return std::tie(met.fraction, met.gap, met.obstacle.id); };
  const auto consider = [&](const Obstacle& obstacle) {
    if (const auto meeting = sweep_body(obstacle, path);
        meeting && (first == nullptr || order(*meeting) < order(*first))) {
      first_ = *meeting;
      first = &first_;
    }
  };
  const Bounds start = bounds_around(path.from, path.radius);
  if (largest_of(abs(path.travel)) > tuning::long_sweep) {
    for_each_near(GridSweep(start, path.travel), path.filter, consider);
  } else {
    for_each_near(grid_box_of(swept(start, path.travel)), path.filter, consider);
  }
  return first;
}

void Obstacles::find(const Bounds& region, const Filter& filter, std::vector<Obstacle>& found) {
  found.clear();
  for_each_near(grid_box_of(region), filter, [&](const Obstacle& obstacle) { found.push_back(obstacle); });
  std::ranges::sort(found, {}, &Obstacle::id);
}

bool Obstacles::any_awake_in(const Bounds& region, const Filter& filter) const {
  bool any = false;
  awake_tree_.query(grid_box_of(region), [&](std::uint32_t place) {
    any = any || is_seen(awake_[place].id, *awake_[place].properties, filter);
  });
  return any;
}

std::uint64_t Obstacles::stamp(const Bounds& region) {
  nearby_.clear();
  resting_.query(grid_box_of(region), nearby_);
  std::uint64_t sum = 0;
  for (const std::uint32_t index : nearby_) {
    const Slot& slot = slots_[index];
    const auto& [position, rotation] = slot.rest;
    // FNV-1a over words: a full hash of each would cost more than the rest of a resting projectile's tick.
    constexpr std::uint64_t prime = 0x100'0000'01b3U;
    std::uint64_t mixed = slot.properties->hash;
    for (const Fixed part : {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w}) {
      mixed = (mixed ^ static_cast<std::uint64_t>(part.raw())) * prime;
    }
    sum += mixed;
  }
  return sum;
}

}  // namespace pawl::flight
