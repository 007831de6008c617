#include "arena/intent.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "arena/tuning.hpp"

namespace pawl::arena {
namespace {

enum class Command : std::uint8_t { jump, grab, strike };

constexpr int steps = 127;
/// The follow camera looks down on the player, so a level throw is below the middle of the picture.
constexpr Fixed camera_lift = 0.5_fx;

/// Each field is a share of its range, in steps.
struct Input {
  std::int8_t x = 0;
  std::int8_t z = 0;
  std::int8_t heading = 0;
  std::int8_t pitch = 0;

  void fields(Fields& field) {
    field("x", x);
    field("z", z);
    field("heading", heading);
    field("pitch", pitch);
  }
};

std::int8_t quantise(Fixed value, Fixed range) {
  return static_cast<std::int8_t>(round(std::clamp(value, -range, range) * steps / range));
}

Fixed expand(std::int8_t value, Fixed range) { return std::max(range * value / steps, -range); }

Bytes bytes_of(Command command) { return {static_cast<std::uint8_t>(command)}; }

}  // namespace

void Aim::fields(Fields& field) {
  field("heading", heading);
  field("pitch", pitch);
}

Intent encode(const Wish& wish) {
  Intent intent;
  if (wish.aim) {
    intent.input = pack(Input{.x = quantise(wish.velocity.x, run_speed),
                              .z = quantise(wish.velocity.z, run_speed),
                              .heading = quantise(wish.aim->heading, pi),
                              .pitch = quantise(wish.aim->pitch, steepest_throw)});
  }
  for (const auto& [wanted, command] :
       {std::pair{wish.jump, Command::jump}, {wish.grab, Command::grab}, {wish.strike, Command::strike}}) {
    if (wanted) {
      intent.commands.push_back(bytes_of(command));
    }
  }
  return intent;
}

Wish decode(const Intent& intent) {
  const auto asks = [&](Command command) { return std::ranges::count(intent.commands, bytes_of(command)) > 0; };
  Wish wish{.jump = asks(Command::jump), .grab = asks(Command::grab), .strike = asks(Command::strike)};
  if (!intent.input.empty()) {
    const auto input = unpack<Input>(intent.input);
    wish.velocity = limited({expand(input.x, run_speed), 0, expand(input.z, run_speed)}, run_speed);
    wish.aim = Aim{expand(input.heading, pi), expand(input.pitch, steepest_throw)};
  }
  return wish;
}

Wish wish_of(const Controls& controls) {
  const Vector3 forward = direction({.heading = controls.yaw});
  const Vector3 stick = forward * controls.forward + cross(forward, up) * controls.right;
  return {.velocity = limited(stick, 1) * (controls.run.held ? run_speed : walk_speed),
          .aim = Aim{controls.yaw, controls.pitch + camera_lift},
          .jump = controls.jump.pressed,
          .grab = controls.secondary.pressed,
          .strike = controls.primary.pressed};
}

Vector3 direction(const Aim& aim) {
  const Fixed run = cos(aim.pitch);
  return {-sin(aim.heading) * run, sin(aim.pitch), -cos(aim.heading) * run};
}

Fixed heading_of(const Vector3& direction) { return atan2(-direction.x, -direction.z); }

}  // namespace pawl::arena
