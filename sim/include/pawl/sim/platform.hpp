// Elevators, doors and crushers: kinematic bodies that follow a path. They carry by contact and friction alone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pawl/sim/body.hpp"

namespace pawl {

class Fields;
class World;

struct Waypoint {
  /// Of the body's origin. With none, the body only turns about its pivot.
  std::optional<Vector3> position{};
  /// Made on the way here: a world axis, times an angle of any size in radians.
  Vector3 turn{};
  /// Seconds spent here. With none, the body waits to be set off again.
  std::optional<Fixed> wait = Fixed();
};

struct PathDef {
  enum class Mode : std::uint8_t {
    once,        ///< Stops at the last point.
    round_trip,  ///< Comes back, and stops at the first.
    shuttle,     ///< To and fro for ever.
    loop,        ///< Straight from the last point to the first, and round again.
  };

  /// What it does about a body that cannot get out of its way. It never moves through one.
  enum class Blocked : std::uint8_t {
    stop,     ///< Waits until the way is clear.
    reverse,  ///< Turns round, as a door does.
    press,    ///< Bears on the body, and keeps to its timetable.
  };

  /// Unless the body is at the first of these, its own pose comes before them as the first point.
  std::vector<Waypoint> points{};
  /// Of the pivot, in metres a second.
  Fixed speed = 1;
  /// In radians a second. A leg that both moves and turns takes the longer of the two times.
  Fixed turn_speed = 1;
  /// On the way back. By default they are the same.
  std::optional<Fixed> return_speed{};
  std::optional<Fixed> return_turn_speed{};
  /// Seconds from now. With none, it waits to be set off.
  std::optional<Fixed> start = Fixed();
  Mode mode = Mode::once;
  Blocked blocked = Blocked::stop;
  /// In the body's frame: the point that moves in straight lines, and about which the body turns.
  Vector3 pivot{};
};

enum class PathState : std::uint8_t {
  none,     ///< The body has no path.
  idle,     ///< It moves only when told to.
  waiting,  ///< It will move on by itself.
  moving,
  blocked,
};

/// A moving kinematic body has trapped a dynamic one against something that does not give way.
struct CrushEvent {
  BodyId body{};
  BodyId platform{};
  /// Where the body is pressed.
  Vector3 point{};
  /// How far all that is trapped there has been squeezed, in metres.
  Fixed depth{};
  /// At which the platform would be closing on it, in metres a second.
  Fixed speed{};

  void fields(Fields& field);
};

/// For a kinematic body, in place of any path that it has. Throws DefinitionError.
void set_path(World& world, BodyId body, const PathDef& definition);
/// The body stops where it is.
void remove_path(World& world, BodyId body);
[[nodiscard]] PathState path_state(const World& world, BodyId body);
/// Of the body's origin, at each point of its path. A loop's last repeats its first. Empty if it has no path.
[[nodiscard]] std::vector<Pose> path_poses(const World& world, BodyId body);

// These cut a wait short, and do nothing to a body that has no path.
/// Towards the last point. A shuttle, a loop or a stopped round trip goes on the way that it was going.
void start_path(World& world, BodyId body);
/// Towards the first point.
void reverse_path(World& world, BodyId body);
/// The other way from the one that it last went.
void toggle_path(World& world, BodyId body);
void stop_path(World& world, BodyId body);

/// From the last step, in order of platform and then of body. A path that stops or reverses raises them once, on being
/// blocked. One that presses, and a kinematic body that has no path, raise them in every step.
[[nodiscard]] std::span<const CrushEvent> crush_events(const World& world);

}  // namespace pawl
