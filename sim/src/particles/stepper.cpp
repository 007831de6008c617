// Verlet's method with projected links and contacts, after Thomas Jakobsen, in many substeps of one pass each, as
// Macklin and others recommend.
#include "particles/stepper.hpp"

#include <algorithm>

#include "particles/particles_tuning.hpp"
#include "projectiles/projectiles_tuning.hpp"

namespace pawl::verlet {
namespace {

/// What must be taken off a vector to bring its length between two others.
Vector3 excess_of(const Vector3& vector, Fixed shortest, Fixed longest) {
  const detail::Wide square = squared_length(vector);
  if (square <= detail::product(longest, longest) && square >= detail::product(shortest, shortest)) {
    return {};
  }
  const Fixed size = length(vector);
  return size == 0 ? Vector3{0, -shortest, 0} : vector * (1 - std::clamp(size, shortest, longest) / size);
}

/// Whether it is further from its pin than the motion of the pin's body explains.
bool has_jumped(const World& world, const Pin& pin, const Vector3& position) {
  const Vector3 place = place_of(world, pin);
  Fixed speed;
  if (pin.body != BodyId{}) {
    speed = length_bound(world.velocity(pin.body) +
                         cross(world.angular_velocity(pin.body), place - world.centre_of_mass(pin.body)));
  }
  return length(place - position) > speed / world.definition().tick_rate + tuning::sweep_jump;
}

}  // namespace

Vector3 place_of(const World& world, const Pin& pin) {
  return pin.body == BodyId{} ? pin.point : transform(world.pose(pin.body), pin.point);
}

Stepper::Stepper(const World& world, flight::Obstacles& obstacles)
    : world_(world),
      obstacles_(obstacles),
      waters_(world),
      finder_(obstacles, world.definition().tick_rate),
      tick_rate_(world.definition().tick_rate),
      substeps_((tuning::particle_substep_rate + tick_rate_ - 1) / tick_rate_),
      rate_(tick_rate_ * substeps_),
      fall_(world.definition().gravity / (rate_ * rate_)),
      longest_stride_(limits::speed / rate_) {}

void Stepper::advance(const Group& group, std::span<Mover> movers) {
  const bool jumped = follow_jumps(group, movers);
  begin(group, movers, jumped || std::ranges::any_of(movers, [](const Mover& mover) { return mover.unsettled != 0; }));
  finder_.find(group, courses_, planes_);
  for (Plane& plane : planes_) {
    plane.rise /= substeps_;
    plane.rub = plane.rub == Vector3{} ? plane.rub : plane.rub / substeps_;
  }
  for (std::uint32_t substep = 1; substep <= substeps_; ++substep) {
    drift(group, substep);
    keep_lengths(group);
    for (Plane& plane : planes_) {
      press(plane);
    }
  }
  finish(group, movers);
}

/// A group goes along with a body that has been put elsewhere, unless another pin holds it back.
bool Stepper::follow_jumps(const Group& group, std::span<Mover> movers) const {
  const auto jumped = [&](std::uint32_t place) {
    return has_jumped(world_, *group.nodes[place].pin, movers[place].position);
  };
  if (std::ranges::none_of(group.pinned, jumped)) {
    return false;
  }
  if (std::ranges::all_of(group.pinned, jumped)) {
    const std::uint32_t first = group.pinned.front();
    const Vector3 shift = place_of(world_, *group.nodes[first].pin) - movers[first].position;
    for (Mover& mover : movers) {
      mover.position += shift;
    }
  }
  for (const std::uint32_t place : group.pinned) {
    movers[place].position = place_of(world_, *group.nodes[place].pin);
  }
  return true;
}

void Stepper::begin(const Group& group, std::span<const Mover> movers, bool unsettled) {
  points_.resize(movers.size());
  courses_.resize(movers.size());
  for (std::size_t place = 0; place < movers.size(); ++place) {
    points_[place].position = movers[place].position;
  }
  for (int pass = 0; unsettled && pass < tuning::particle_settling_passes; ++pass) {
    keep_lengths(group);
  }
  for (std::size_t place = 0; place < movers.size(); ++place) {
    const Node& node = group.nodes[place];
    Point& point = points_[place];
    const Speck speck{point.position, movers[place].velocity, node.stuff.radius, node.stuff.mass};
    const std::optional<flight::Wading> wading = waters_.any() ? waters_.wading_of(speck) : std::nullopt;
    point.fall = wading ? fall_ * wading->weight : fall_;
    const Vector3 tick_fall = point.fall * (substeps_ * (substeps_ + 1) / 2);
    const Vector3 stride = (wading ? wading->velocity : speck.velocity) / rate_;
    point.previous = point.position - stride;
    const bool like_last = place > 0 && node.stuff.drag == group.nodes[place - 1].stuff.drag;
    point.kept = like_last ? points_[place - 1].kept : exp(-node.stuff.drag / rate_);
    courses_[place] = {point.position,
                       node.pin ? place_of(world_, *node.pin) - point.position : stride * substeps_ + tick_fall};
  }
}

void Stepper::drift(const Group& group, std::uint32_t substep) {
  const Fixed share = Fixed(substep) / substeps_;
  for (std::size_t place = 0; place < points_.size(); ++place) {
    Point& point = points_[place];
    const Vector3 stride = (point.position - point.previous) * point.kept + point.fall;
    point.previous = point.position;
    if (group.nodes[place].pin) {
      point.position = courses_[place].from + courses_[place].travel * share;
    } else {
      point.position += length_bound(stride) > longest_stride_ ? limited(stride, longest_stride_) : stride;
    }
  }
}

void Stepper::keep_lengths(const Group& group) {
  for (std::size_t place = 0; place < points_.size() && !group.pinned.empty(); ++place) {
    const Node& node = group.nodes[place];
    points_[place].position -= excess_of(points_[place].position - points_[node.tether].position, 0, node.reach);
  }
  for (const Rod& rod : group.rods) {
    Vector3& a = points_[rod.a].position;
    Vector3& b = points_[rod.b].position;
    const Vector3 excess = excess_of(b - a, rod.min_length, rod.length);
    a += excess * rod.share_a;
    b -= excess * rod.share_b;
  }
}

/// The depth stands for the load, so friction may take back a slip of up to the coefficient times that.
void Stepper::press(Plane& plane) {
  if (plane.rise != 0) {
    plane.origin += plane.normal * plane.rise;
  }
  Point& a = points_[plane.a];
  Point& b = points_[plane.b];
  const auto between = [&](const Vector3& at_a, const Vector3& at_b) {
    return plane.a == plane.b ? at_a : at_a + (at_b - at_a) * plane.share;
  };
  const Vector3 position = between(a.position, b.position);
  const Fixed depth = dot(plane.origin - position, plane.normal);
  if (depth <= 0) {
    return;
  }
  const Vector3 moved = position - between(a.previous, b.previous) - plane.rub;
  const Vector3 slip = moved - plane.normal * dot(moved, plane.normal);
  const Vector3 correction = plane.normal * depth - limited(slip, plane.friction * depth);
  if (plane.a == plane.b) {
    a.position += correction;
  } else {
    a.position += correction * plane.lever_a;
    b.position += correction * plane.lever_b;
  }
}

/// Links can throw a particle far off its course, at a body that no plane stands for. Its core is swept for that.
void Stepper::hold_back(const Node& node, const Vector3& from, Mover& mover) {
  flight::Path core{.from = from,
                    .travel = limited(mover.position - from, limits::largest_static_body),
                    .radius = half(node.stuff.radius),
                    .filter = {.mask = node.stuff.mask},
                    .escapes = true};
  const auto stop_at = [&](const flight::Meeting& meeting, const Vector3& centre) {
    const Vector3 body_velocity = (meeting.obstacle.carried(from, 0) - from) * tick_rate_;
    mover.position = centre + meeting.normal * tuning::projectile_skin;
    mover.velocity -= meeting.normal * std::min<Fixed>(dot(mover.velocity - body_velocity, meeting.normal), 0);
  };
  const flight::Meeting* first = obstacles_.sweep(core);
  if (first == nullptr) {
    return;
  }
  stop_at(*first, first->centre);
  // A moving body takes it along, but not through another.
  core.travel = mover.position - from;
  core.filter.except = first->obstacle.id;
  if (const flight::Meeting* second = obstacles_.sweep(core)) {
    stop_at(*second, from + core.travel * second->fraction);
  }
}

void Stepper::finish(const Group& group, std::span<Mover> movers) {
  const bool held = !planes_.empty() || !group.pinned.empty();
  const Fixed still_speed = held ? tuning::particle_still_speed : tuning::still_speed_when_free;
  for (std::size_t place = 0; place < movers.size(); ++place) {
    const Node& node = group.nodes[place];
    const Vector3& from = courses_[place].from;
    Mover& mover = movers[place];
    mover.position = points_[place].position;
    mover.velocity = (mover.position - points_[place].previous) * rate_;
    if (!node.pin) {
      hold_back(node, from, mover);
    }
    mover.velocity = limited(mover.velocity, limits::speed);
    mover.unsettled = 0;
    const bool still = length_bound(mover.position - from) * tick_rate_ <= still_speed;
    mover.still_ticks = still ? static_cast<std::uint16_t>(std::min(mover.still_ticks + 1U, tick_rate_)) : 0;
  }
}

}  // namespace pawl::verlet
