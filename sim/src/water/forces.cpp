// Buoyancy and drag over one step.
//
// Buoyancy is taken at the pose in the middle of the step. That is the position form of Verlet's method, which keeps
// the energy of an oscillation. For a very light or tiny body the water is a stiffer spring k, or a stronger damper c,
// than a step can follow. An implicit step would then solve
//
//     (m + dt c + dt^2 k) dv = dt (weight + buoyancy + drag) + contact impulses
//
// so the body is given that larger mass for this step, in the solver too. No force changes, and so no equilibrium does.
#include "characters/displacement.hpp"
#include "dynamics/restraint.hpp"
#include "systems/phases.hpp"
#include "threads/grains.hpp"
#include "threads/team.hpp"
#include "tuning.hpp"
#include "water/inertia.hpp"
#include "water/soaking.hpp"
#include "water/stirring.hpp"
#include "water/water_system.hpp"
#include "water/water_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

/// Drag over the mass displaced and the squared speed, along each principal axis: that of the box with the body's
/// inertia, whose face has the area of its volume over its side.
Vector3 form_drag_of(const Properties& properties) {
  const Geometry& geometry = *properties.geometry;
  const Vector3 squares = each_times(properties.gyration, properties.gyration);
  // A box is its own such box, and a body that cannot turn has no inertia to go by.
  const bool by_bounds =
      properties.gyration == Vector3{} || (geometry.simple && geometry.envelope.kind == Core::Kind::box);
  Vector3 drag;
  for (int axis = 0; axis < 3; ++axis) {
    const Fixed side = by_bounds ? 2 * (geometry.envelope.half_size[axis] + geometry.envelope.radius)
                                 : sqrt(6 * (squares.x + squares.y + squares.z - 2 * squares[axis]));
    drag[axis] = half(tuning::water_drag_coefficient) / std::max(side, half(geometry.thickness));
  }
  return drag;
}

/// A velocity and a spin along the principal axes. The spin is times the radii of gyration, so that length is energy.
struct Twist {
  Vector3 velocity{};
  Vector3 spin{};

  /// Takes a share of one point's speed along a direction. It never takes more than all of it, so that dampers which
  /// are applied in turn can only remove energy.
  void damp(const Vector3& direction, const Vector3& lever, Fixed share) {
    const Fixed response = 1 + dot(lever, lever);
    const Fixed push = (share * response > 1 ? 1 / response : share) * (dot(velocity, direction) + dot(spin, lever));
    velocity -= direction * push;
    spin -= lever * push;
  }
};

/// One body in the water. Rates are shares of a speed that are lost in a step, by a body of its own mass.
class Response {
 public:
  Response(const Properties& properties, const Soaking& soaking, const Vector3& gravity_gain, Fixed seconds)
      : properties_(properties),
        soaking_(soaking),
        gravity_gain_(soaking.axes.to_local(gravity_gain)),
        up_(soaking.up),
        levers_{lever_at({1, 0, 0}), lever_at({0, 1, 0}), lever_at({0, 0, 1})} {
    const Fixed stiffness = tuning::waterplane_bound * soaking.levered_stiffness;
    lag_ = tuning::stiff_water_lag * std::clamp<Fixed>(stiffness - 1, 0, 1);
    Fixed fastest_form_rate;
    if (soaking.drag > 0) {
      const Fixed scale = soaking.lift * soaking.drag * seconds;
      linear_rate_ = scale * tuning::water_linear_drag;
      form_rates_ = form_drag_of(properties_) * scale;
      wave_making_rate_ = wave_making_rate();
      // Its slope at the speed where it balances weight or buoyancy.
      fastest_form_rate =
          2 * sqrt(largest_of(form_rates_) * length_bound(gravity_gain) * std::max<Fixed>(soaking.lift, 1));
    }
    const Fixed inertia = half(stiffness + keel_stiffness(seconds)) + lag_ * soaking.levered_stiffness + linear_rate_ +
                          wave_making_rate_ + fastest_form_rate;
    inertia_ = std::max<Fixed>(inertia, 1);
    mobility_ = inertia > 1 ? 1 / inertia : 1;
    if (soaking.awash && inertia_ > soaking.lift) {
      // Or else the mass that it was lent would keep a light body drifting and turning for minutes.
      linear_rate_ *= inertia_ / std::max<Fixed>(soaking.lift, 1);
    }
  }

  /// The mass that the body has for this step, over its own, and the inverse.
  [[nodiscard]] Fixed inertia() const { return inertia_; }
  [[nodiscard]] Fixed mobility() const { return mobility_; }

  /// What the water adds to a body that moves in this way.
  [[nodiscard]] Twist gain(const Vector3& velocity, const Vector3& spin) const {
    const Vector3 tilting = each_times(soaking_.tilting, properties_.gyration);
    const Twist start{soaking_.axes.to_local(velocity) - soaking_.flow + levers_.to_local(tilting),
                      each_times(spin, properties_.gyration) - tilting};
    const Twist slowed = soaking_.drag > 0 || lag_ > 0 ? dragged(start, spin) : start;
    const Vector3 buoyancy = gravity_gain_ * -(soaking_.lift * mobility_);
    return {slowed.velocity - start.velocity + buoyancy, slowed.spin - start.spin + levers_.to_world(buoyancy)};
  }

 private:
  [[nodiscard]] Vector3 lever_at(const Vector3& direction) const {
    return lever_of(properties_, soaking_.centre, direction);
  }

  [[nodiscard]] Fixed wave_making_rate() const {
    if (!soaking_.awash) {
      return 0;
    }
    const Fixed dry = std::max<Fixed>(1 - (soaking_.volume / properties_.geometry->solid.volume).to_fixed(), 0);
    return 2 * tuning::wave_making_ratio * soaking_.drag * dry * sqrt(soaking_.stiffness * soaking_.lift);
  }

  /// Buoyancy above the centre of mass makes a pendulum. In the units of Soaking::stiffness.
  [[nodiscard]] Fixed keel_stiffness(Fixed seconds) const {
    const Vector3 heights = -each_times(soaking_.centre, gravity_gain_);
    Fixed stiffest;
    for (int axis = 0; axis < 3; ++axis) {
      const Fixed inverse = properties_.inverse_gyration[axis];
      stiffest = std::max(stiffest, (heights.x + heights.y + heights.z - heights[axis]) * inverse * inverse);
    }
    return stiffest * seconds * soaking_.lift;
  }

  /// `twist` is against the flow.
  [[nodiscard]] Twist dragged(Twist twist, const Vector3& spin) const {
    // A round body that turns about its own axis pushes no water aside.
    const Vector3& swing = properties_.swing_radii;
    const Fixed speed = length(twist.velocity + levers_.to_local(twist.spin)) + half(dot(abs(spin), swing));
    const Vector3 form_rates = form_rates_ * mobility_ * speed;
    const Fixed linear_rate = linear_rate_ * mobility_;

    // The stiff dampers go first, so that they never answer what a steady current adds below.
    const Vector3 lever = levers_.to_world(up_);
    twist.damp(up_, lever, (wave_making_rate_ + lag_ * soaking_.stiffness) * mobility_);

    // The other dampers act at one point, and leave a turn about that point alone.
    const Fixed rocking = std::max(soaking_.levered_stiffness - soaking_.stiffness * dot(lever, lever), Fixed());
    const Fixed rocking_rate = (wave_making_rate_ + lag_ * rocking) * mobility_;
    for (int axis = 0; axis < 3; ++axis) {
      const Fixed form_rate = std::max(form_rates[next_axis(axis)], form_rates[next_axis(next_axis(axis))]);
      const Fixed pushing_rate = swing[axis] == 0 ? 0 : form_rate + rocking_rate * (1 - up_[axis] * up_[axis]);
      twist.spin[axis] *= 1 - std::min<Fixed>(linear_rate + pushing_rate, 1);
    }
    for (int axis = 0; axis < 3; ++axis) {
      twist.damp(along(axis, 1), levers_[axis], linear_rate + form_rates[axis]);
    }
    return twist;
  }

  const Properties& properties_;
  const Soaking& soaking_;
  Vector3 gravity_gain_;
  Vector3 up_;
  /// Of a push at the centre of buoyancy along each axis.
  Axes levers_;
  /// In steps: damps what bobs too fast for the steps to follow.
  Fixed lag_{};
  Fixed linear_rate_{};
  /// For each metre a second.
  Vector3 form_rates_{};
  Fixed wave_making_rate_{};
  Fixed inertia_{};
  Fixed mobility_{};
};

void push(Participant& body, const Soaking& soaking, const Vector3& gravity_gain, Fixed seconds) {
  const Properties& properties = *body.properties;
  const Response response(properties, soaking, gravity_gain, seconds);
  Twist gain = response.gain(body.velocity, body.spin);
  gain.velocity = soaking.axes.to_world(gain.velocity);
  if (response.inertia() > 1) {
    body.inertia_scale = response.inertia();
    // Gravity is still to be added, at its full strength.
    gain.velocity -= gravity_gain * (1 - response.mobility());
    body.velocity_gain = body.velocity_gain * response.mobility();
    body.spin_gain = body.spin_gain * response.mobility();
  }
  if (properties.restrained) {
    const Restraint restraint(properties, body.axes);
    gain = {restraint.velocity(gain.velocity), restraint.scaled_spin(gain.spin)};
  }
  body.velocity_gain = limited(body.velocity_gain + gain.velocity, 2 * limits::speed);
  body.spin_gain = limited(body.spin_gain + each_times(gain.spin, properties.inverse_gyration),
                           2 * limits::speed / properties.reach);
}

}  // namespace

bool holds_water(const World& world) { return water_of(world) != nullptr; }

void apply_water(const World& world, std::span<Participant> bodies, Team& team) {
  const WaterSystem* system = water_of(world);
  if (system == nullptr || bodies.empty()) {
    return;
  }
  const std::vector<Surface> surfaces = system->surfaces(world, Surface::Moment::mid_step);
  const WorldDef& definition = world.definition();
  const Fixed seconds = Fixed(1) / definition.tick_rate;
  const Vector3 gravity_gain = definition.gravity / definition.tick_rate;
  team.each(bodies.size(), grains::searches, [&](std::size_t position) {
    Participant& body = bodies[position];
    if (!body.dynamic) {
      return;
    }
    const Fixed scale = body.properties->traits.gravity_scale;
    const Bath bath{surfaces, seconds, abs(definition.gravity.y * scale), displaced_share(world, body.index),
                    seconds * system->lull_of(body.index)};
    const Soaking soaking = soaking_of(body, bath);
    if (soaking.lift > 0) {
      push(body, soaking, damped(gravity_gain, scale), seconds);
    }
    judge_rest(body, soaking, bath);
  });
}

Fixed inertia_scale_of(const World& world, std::uint32_t index) {
  const WaterSystem* system = water_of(world);
  const WorldState& state = state_of(world);
  const Properties& properties = state.properties_of(index);
  if (system == nullptr || !properties.is_dynamic()) {
    return 1;
  }
  const std::vector<Surface> surfaces = system->surfaces(world, Surface::Moment::now);
  const Fixed seconds = Fixed(1) / state.definition.tick_rate;
  const Vector3 gravity = state.definition.gravity;
  const Fixed scale = properties.traits.gravity_scale;
  const Motion motion = state.motion_of(index);
  const Soaking soaking = soaking_of({.properties = &properties,
                                      .geometry = properties.geometry.get(),
                                      .rotation = motion.rotation,
                                      .position = motion.position},
                                     {surfaces, seconds, abs(gravity.y * scale), displaced_share(world, index)});
  const Vector3 gravity_gain = damped(gravity / state.definition.tick_rate, scale);
  return soaking.lift > 0 ? Response(properties, soaking, gravity_gain, seconds).inertia() : 1;
}

}  // namespace pawl
