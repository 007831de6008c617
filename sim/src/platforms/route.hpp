// A path as a timetable: where a platform should be, whatever is in its way.
#pragma once

#include "pawl/sim/platform.hpp"

namespace pawl {

struct Station {
  /// Of the pivot.
  Pose pose{};
  /// From the station before.
  Vector3 turn{};
  std::optional<Fixed> wait{};

  void fields(Fields& field);
};

struct Route {
  /// At least two. A loop's last repeats its first.
  std::vector<Station> stations{};
  Vector3 pivot{};
  Fixed speed{};
  Fixed turn_speed{};
  Fixed return_speed{};
  Fixed return_turn_speed{};
  PathDef::Mode mode = PathDef::Mode::once;
  PathDef::Blocked blocked = PathDef::Blocked::stop;

  [[nodiscard]] std::uint32_t last() const { return static_cast<std::uint32_t>(stations.size() - 1); }

  void fields(Fields& field);
};

/// Times are in ticks, with fractions, so that what is left of a step at a station goes to the next leg.
struct Progress {
  /// The one that it is at, or last left.
  std::uint32_t station = 0;
  /// Since it left.
  Fixed elapsed{};
  /// Before it moves on.
  Fixed wait{};
  bool back = false;
  bool running = false;

  void fields(Fields& field);
};

/// For a body whose origin is at `start`. Throws DefinitionError.
Route route_of(const PathDef& definition, const Pose& start, std::uint32_t tick_rate);

/// The shortest turn from one rotation to another, about a world axis.
Vector3 turn_between(const Quaternion& from, const Quaternion& to);

/// A route at a tick rate.
class Timetable {
 public:
  Timetable(const Route& route, std::uint32_t tick_rate) : route_(route), tick_rate_(tick_rate) {}

  // Both throw DefinitionError.
  void check() const;
  void check(const Progress& progress) const;

  [[nodiscard]] Progress beginning(const std::optional<Fixed>& start_seconds) const;
  /// Of the pivot.
  [[nodiscard]] Pose pose_at(const Progress& progress) const;
  void advance(Progress& progress, Fixed ticks) const;

  void start(Progress& progress) const;
  void set_off(Progress& progress, bool back) const;
  void toggle(Progress& progress) const;

 private:
  [[nodiscard]] Fixed seconds_of_leg(std::uint32_t from, bool back) const;
  [[nodiscard]] Fixed ticks_of_leg(const Progress& progress) const;
  [[nodiscard]] bool is_at_end(const Progress& progress) const;
  void wait_at_station(Progress& progress) const;
  void pass_end(Progress& progress) const;

  const Route& route_;
  std::uint32_t tick_rate_;
};

}  // namespace pawl
