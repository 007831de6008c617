#include "triggers/looks.hpp"

#include "numbers/algebra.hpp"
#include "numbers/wide.hpp"
#include "systems/system.hpp"

namespace pawl {
namespace {

constexpr Colour gate_colour{150, 80, 255};
constexpr Colour pad_colour{255, 140, 30};
constexpr Colour pad_centre_colour{255, 230, 120};
/// Shapes must be sound, however small the thing is.
constexpr Fixed least_radius = 0.05_fx;

/// Two upright hoops at right angles, through which the inside can be seen from everywhere.
Compound hoops(Fixed radius) {
  constexpr int segments = 16;
  const Fixed wire = radius / 25;
  const Fixed half_angle = pi / segments;
  const Capsule segment{.radius = wire, .height = 2 * (radius * sin(half_angle) + wire)};
  std::vector<Part> parts;
  parts.reserve(std::size_t{2} * segments);
  for (const Vector3& axis : {Vector3{0, 0, 1}, Vector3{1, 0, 0}}) {
    const Vector3 spoke = cross({0, 1, 0}, axis) * (radius * cos(half_angle));
    for (int index = 0; index < segments; ++index) {
      const Quaternion turn = Quaternion::from_axis_angle(axis, (2 * index + 1) * half_angle);
      parts.push_back({.shape = segment, .position = rotate(turn, spoke), .rotation = turn});
    }
  }
  return {std::move(parts)};
}

/// To six bits, which bounds the number of sizes.
Fixed drawn_radius(Fixed radius) {
  const std::int64_t raw = std::max(radius, least_radius).raw();
  const int dropped = detail::bits_of(raw) - 6;
  return Fixed::from_raw(raw >> dropped << dropped);
}

}  // namespace

void GateLooks::prepare(Fixed radius) {
  if (!hoops_->contains(drawn_radius(radius))) {
    auto more = std::make_shared<std::map<Fixed, Compound>>(*hoops_);
    more->emplace(drawn_radius(radius), hoops(drawn_radius(radius)));
    hoops_ = std::move(more);
  }
}

void GateLooks::add_item(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius) const {
  frame.items.push_back({.id = item_of(SystemKind::teleporters, key),
                         .look = {.shape = hoops_->at(drawn_radius(radius)), .tint = gate_colour},
                         .pose = {.position = position},
                         .scenery = true});
}

void add_pad_items(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius) {
  const auto add = [&](std::uint64_t part, const Cylinder& disc, Colour tint) {
    frame.items.push_back({.id = item_of(SystemKind::jump_pads, std::uint64_t{key} << 1 | part),
                           .look = {.shape = disc, .tint = tint},
                           .pose = {.position = position},
                           .scenery = true});
  };
  radius = std::max(radius, least_radius);
  add(0, {.radius = radius, .height = 0.04_fx}, pad_colour);
  add(1, {.radius = half(radius), .height = 0.06_fx}, pad_centre_colour);
}

}  // namespace pawl
