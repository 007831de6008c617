#include "arena/orders.hpp"

#include <algorithm>
#include <array>

#include "arena/space.hpp"
#include "arena/tuning.hpp"

namespace pawl::arena {
namespace {

/// A command is its place in this list. The choices of a weapon follow.
constexpr std::array commands{&Orders::strike,  &Orders::jump,    &Orders::use,        &Orders::kick,
                              &Orders::grenade, &Orders::weather, &Orders::next_weapon};
constexpr std::size_t weapon_count = 3;

constexpr std::int64_t course_steps = 256;
/// A step of the heading is 3 cm at 20 m.
constexpr std::int64_t angle_steps = 4096;
constexpr std::int64_t speed_steps = 15;
constexpr int angle_bits = 12;
constexpr unsigned attack_bit = 1;
constexpr unsigned lock_bit = 2;

struct Input {
  /// The heading of the velocity.
  std::uint8_t course = 0;
  /// An angle in the low 12 bits of each, and the rest above it.
  std::uint16_t heading_and_speed = 0;
  std::uint16_t pitch_and_buttons = 0;

  void fields(Fields& field) {
    field("course", course);
    field("heading_and_speed", heading_and_speed);
    field("pitch_and_buttons", pitch_and_buttons);
  }
};

/// In two's complement, so that 0 is no angle.
unsigned steps_of(Fixed angle, std::int64_t in_a_turn) {
  return static_cast<unsigned>(round(angle * in_a_turn / (2 * pi)) & (in_a_turn - 1));
}

Fixed angle_of(unsigned bits, std::int64_t in_a_turn) {
  const std::int64_t steps = bits & (in_a_turn - 1);
  return 2 * pi * (steps < in_a_turn / 2 ? steps : steps - in_a_turn) / in_a_turn;
}

Fixed lawful_pitch(Fixed pitch) { return std::clamp(pitch, -steepest_aim, steepest_aim); }

Input input_of(const Orders& orders, const Aim& aim) {
  const Fixed pace = std::min(length(level(orders.velocity)) / run_speed, Fixed(1));
  const auto speed = static_cast<unsigned>(round(pace * speed_steps));
  const unsigned buttons = (orders.attack ? attack_bit : 0) | (orders.lock ? lock_bit : 0);
  return {static_cast<std::uint8_t>(speed == 0 ? 0 : steps_of(heading_of(orders.velocity), course_steps)),
          static_cast<std::uint16_t>(steps_of(aim.heading, angle_steps) | speed << angle_bits),
          static_cast<std::uint16_t>(steps_of(lawful_pitch(aim.pitch), angle_steps) | buttons << angle_bits)};
}

}  // namespace

void Aim::fields(Fields& field) {
  field("heading", heading);
  field("pitch", pitch);
}

Intent encode(const Orders& orders) {
  Intent intent;
  if (orders.aim) {
    intent.input = pack(input_of(orders, *orders.aim));
  }
  const auto give = [&](std::size_t command) {
    if (intent.commands.size() < max_commands) {
      intent.commands.push_back({static_cast<std::uint8_t>(command)});
    }
  };
  for (std::size_t command = 0; command < commands.size(); ++command) {
    if (orders.*commands[command]) {
      give(command);
    }
  }
  if (orders.weapon) {
    give(commands.size() + static_cast<std::size_t>(*orders.weapon));
  }
  return intent;
}

Orders decode(const Intent& intent) {
  Orders orders;
  for (const Bytes& command : intent.commands) {
    if (command.size() == 1 && command[0] < commands.size()) {
      orders.*commands[command[0]] = true;
    } else if (command.size() == 1 && command[0] < commands.size() + weapon_count) {
      orders.weapon = static_cast<Weapon>(command[0] - commands.size());
    }
  }
  if (!intent.input.empty()) {
    const auto input = unpack<Input>(intent.input);
    const Fixed speed = run_speed * (input.heading_and_speed >> angle_bits) / speed_steps;
    const unsigned buttons = unsigned{input.pitch_and_buttons} >> angle_bits;
    orders.velocity = direction({.heading = angle_of(input.course, course_steps)}) * speed;
    orders.aim = Aim{angle_of(input.heading_and_speed, angle_steps),
                     lawful_pitch(angle_of(input.pitch_and_buttons, angle_steps))};
    orders.attack = (buttons & attack_bit) != 0;
    orders.lock = (buttons & lock_bit) != 0;
  }
  return orders;
}

Orders orders_of(const Controls& controls) {
  const Vector3 forward = direction({.heading = controls.yaw});
  const Vector3 stick = forward * controls.forward + cross(forward, up) * controls.right;
  const bool chooses = controls.number >= 1 && controls.number <= weapon_count;
  return {.velocity = limited(stick, 1) * (controls.run.held ? run_speed : walk_speed),
          .aim = Aim{controls.yaw, controls.pitch},
          .attack = controls.primary.held,
          .lock = controls.secondary.held,
          .strike = controls.primary.pressed,
          .jump = controls.jump.pressed,
          .use = controls.use.pressed,
          .kick = controls.extra[1].pressed,
          .grenade = controls.extra[2].pressed,
          .weather = controls.extra[3].pressed,
          .next_weapon = controls.extra[0].pressed,
          .weapon = chooses ? std::optional(static_cast<Weapon>(controls.number - 1)) : std::nullopt};
}

Vector3 direction(const Aim& aim) {
  const Fixed run = cos(aim.pitch);
  return {-sin(aim.heading) * run, sin(aim.pitch), -cos(aim.heading) * run};
}

Fixed heading_of(const Vector3& direction) { return atan2(-direction.x, -direction.z); }

Aim aim_along(const Vector3& direction) {
  return {heading_of(direction), lawful_pitch(atan2(direction.y, length(level(direction))))};
}

}  // namespace pawl::arena
