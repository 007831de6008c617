// The figures are those of a person of 1.8 m, and are scaled from there.
#include "geometry/describe.hpp"
#include "joints/stance.hpp"
#include "pawl/sim/ragdoll.hpp"

namespace pawl {
namespace {

constexpr Fixed model_height = 1.8_fx;
constexpr Fixed least_height = 0.2_fx;
constexpr Fixed most_height = 100;
/// What a joint's friction holds, as a share of its bone's weight at the bone's half length.
constexpr Fixed friction_share = 0.15_fx;
constexpr Fixed usual_gravity = 9.81_fx;
/// Flesh flattens, so a limb does not roll for ever.
constexpr Fixed rolling_resistance = 0.1_fx;
/// The knees start this far forward, bent by 11 degrees. On straight legs, friction would let it sleep standing.
constexpr Fixed knee_lead = 0.04_fx;

JointLimits in_degrees(int low, int high) { return {radians(low), radians(high)}; }

JointDef ball(const Vector3& anchor, const Vector3& axis, const Vector3& cone_axis, int cone, int twist) {
  return {.anchor = anchor,
          .axis = axis,
          .limits = in_degrees(-twist, twist),
          .cone = radians(cone),
          .cone_axis = cone_axis};
}

JointDef hinge(const Vector3& anchor, int low, int high) {
  return {.kind = JointKind::hinge, .anchor = anchor, .axis = {-1, 0, 0}, .limits = in_degrees(low, high)};
}

class Builder {
 public:
  Builder(Fixed height, Scaled mass) : scale_(height / model_height), mass_(mass) {}

  /// A capsule around a segment, with a percentage of the whole mass.
  std::size_t add(std::string name, const Vector3& from, const Vector3& to, Fixed radius, Fixed percent,
                  std::optional<std::size_t> parent = {}, JointDef joint = {}) {
    const Fixed height = length(to - from) * scale_ + 2 * (radius * scale_);
    const Scaled mass = mass_ * (percent / 100);
    joint.anchor = joint.anchor * scale_;
    joint.motor = {.max_force = mass * (usual_gravity * friction_share * half(height))};
    bones_.push_back({.body = {.name = std::move(name),
                               .shape = Capsule{radius * scale_, height},
                               .position = half(from + to) * scale_,
                               .rotation = shortest_turn({0, 1, 0}, normalized(to - from)),
                               .mass = mass,
                               .rolling_resistance = rolling_resistance},
                      .parent = parent,
                      .joint = std::move(joint)});
    return bones_.size() - 1;
  }

  Skeleton take() { return std::move(bones_); }

 private:
  Fixed scale_;
  Scaled mass_;
  Skeleton bones_;
};

/// `side` is 1 for the left, which is +x.
void add_limbs(Builder& builder, const std::string& prefix, Fixed side, std::size_t pelvis, std::size_t chest) {
  const Vector3 down{0, -1, 0};
  const auto arm = [&](Fixed y) { return Vector3{side * 0.245_fx, y, 0}; };
  const auto leg = [&](Fixed y, Fixed bend) { return Vector3{side * 0.095_fx, y, knee_lead * bend}; };
  const std::size_t upper_arm = builder.add(prefix + "upper_arm", arm(1.17_fx), arm(1.42_fx), 0.05_fx, 3, chest,
                                            ball(arm(1.42_fx), down, {side * 0.8_fx, -0.5_fx, 0.5_fx}, 85, 50));
  builder.add(prefix + "forearm", arm(0.8_fx), arm(1.11_fx), 0.045_fx, 2.5_fx, upper_arm, hinge(arm(1.14_fx), 0, 140));
  const std::size_t thigh = builder.add(prefix + "thigh", leg(0.54_fx, 0.9_fx), leg(0.86_fx, 0.15_fx), 0.08_fx, 10,
                                        pelvis, ball(leg(0.92_fx, 0), down, {side * 0.2_fx, -0.8_fx, 0.6_fx}, 55, 25));
  builder.add(prefix + "shin", leg(0.06_fx, 0), leg(0.46_fx, 0.9_fx), 0.06_fx, 6, thigh,
              hinge(leg(0.5_fx, 1), -125, 10));
}

}  // namespace

Skeleton humanoid(Fixed height, Scaled mass) {
  if (height < least_height || height > most_height) {
    throw DefinitionError("height", "must be from " + brief(least_height) + " to " + brief(most_height) + " m");
  }
  const Vector3 up{0, 1, 0};
  const Vector3 stooped{0, 1, 0.2_fx};
  Builder builder(height, mass);
  const std::size_t pelvis = builder.add("pelvis", {-0.06_fx, 0.97_fx, 0}, {0.06_fx, 0.97_fx, 0}, 0.11_fx, 14);
  const std::size_t belly = builder.add("belly", {-0.04_fx, 1.15_fx, 0}, {0.04_fx, 1.15_fx, 0}, 0.11_fx, 14, pelvis,
                                        ball({0, 1.06_fx, 0}, up, stooped, 25, 15));
  const std::size_t chest = builder.add("chest", {-0.07_fx, 1.36_fx, 0}, {0.07_fx, 1.36_fx, 0}, 0.125_fx, 21, belly,
                                        ball({0, 1.25_fx, 0}, up, stooped, 22, 20));
  builder.add("head", {0, 1.62_fx, 0}, {0, 1.7_fx, 0}, 0.1_fx, 8, chest, ball({0, 1.52_fx, 0}, up, stooped, 45, 60));
  add_limbs(builder, "left_", 1, pelvis, chest);
  add_limbs(builder, "right_", -1, pelvis, chest);
  return builder.take();
}

}  // namespace pawl
