#include "platforms/route.hpp"

#include "pawl/sim/fields.hpp"
#include "platforms/checks.hpp"

namespace pawl {
namespace {

using Mode = PathDef::Mode;

/// value * part / whole, rounded once.
Fixed share_of(Fixed value, Fixed part, Fixed whole) {
  return Fixed::from_raw(detail::divide(detail::product(value, part), whole.raw()));
}

Quaternion turned(const Quaternion& rotation, const Vector3& axis, Fixed angle) {
  return angle == 0 ? rotation : normalized(Quaternion::from_axis_angle(axis, angle) * rotation);
}

Fixed in_ticks(Fixed seconds, std::uint32_t tick_rate) {
  const Fixed ticks = seconds * tick_rate;
  return abs(ticks - round(ticks)) < tuning::path_tick_rounding ? Fixed(round(ticks)) : ticks;
}

std::uint32_t next_station(const Progress& progress) {
  return progress.back ? progress.station - 1 : progress.station + 1;
}

}  // namespace

void Station::fields(Fields& field) {
  field("pose", pose);
  field("turn", turn);
  field("wait", wait);
}

void Route::fields(Fields& field) {
  field("stations", stations);
  field("pivot", pivot);
  field("speed", speed);
  field("turn_speed", turn_speed);
  field("return_speed", return_speed);
  field("return_turn_speed", return_turn_speed);
  field("mode", mode);
  field("blocked", blocked);
}

void Progress::fields(Fields& field) {
  field("station", station);
  field("elapsed_ticks", elapsed);
  field("wait_ticks", wait);
  field("back", back);
  field("running", running);
}

Vector3 turn_between(const Quaternion& from, const Quaternion& to) {
  const Quaternion change = to * inverse(from);
  const Vector3 axis{change.x, change.y, change.z};
  const Fixed angle = 2 * atan2(length(axis), abs(change.w));
  return angle < tuning::path_turn_rounding ? Vector3{} : normalized(axis) * with_sign_of(angle, change.w);
}

Route route_of(const PathDef& definition, const Pose& start, std::uint32_t tick_rate) {
  if (definition.points.empty() || definition.points.size() > limits::path_points) {
    throw DefinitionError("points", "must list from 1 to " + std::to_string(limits::path_points) + " places");
  }
  Route route{.pivot = definition.pivot,
              .speed = definition.speed,
              .turn_speed = definition.turn_speed,
              .return_speed = definition.return_speed.value_or(definition.speed),
              .return_turn_speed = definition.return_turn_speed.value_or(definition.turn_speed),
              .mode = definition.mode,
              .blocked = definition.blocked};
  std::vector<Station>& stations = route.stations;
  Pose pose{transform(start, route.pivot), start.rotation};
  const Waypoint& first = definition.points.front();
  if (first.turn != Vector3{} ||
      length_bound(first.position.value_or(start.position) - start.position) > tuning::coincident) {
    stations.push_back({.pose = pose, .wait = Fixed()});
  }
  for (const Waypoint& point : definition.points) {
    pose.rotation = turned(pose.rotation, point.turn, length(point.turn));
    pose.position = point.position ? transform({*point.position, pose.rotation}, route.pivot) : pose.position;
    stations.push_back({.pose = pose, .turn = point.turn, .wait = point.wait});
  }
  if (route.mode == Mode::loop || stations.size() == 1) {
    Station closing = stations.front();
    closing.turn = turn_between(pose.rotation, closing.pose.rotation);
    stations.push_back(closing);
  }
  Timetable(route, tick_rate).check();
  return route;
}

void Timetable::check() const {
  if (route_.mode > Mode::loop || route_.blocked > PathDef::Blocked::press) {
    throw DefinitionError(route_.mode > Mode::loop ? "mode" : "blocked", "is unknown");
  }
  // Beside the points there may be the body's own pose, and a loop's return to it.
  if (route_.stations.size() < 2 || route_.stations.size() > limits::path_points + 2) {
    throw DefinitionError("points", "are too few or too many");
  }
  checks::positive("speed", route_.speed, limits::speed);
  checks::positive("return_speed", route_.return_speed, limits::speed);
  checks::positive("turn_speed", route_.turn_speed, limits::path_turn_a_step * tick_rate_);
  checks::positive("return_turn_speed", route_.return_turn_speed, limits::path_turn_a_step * tick_rate_);
  checks::between("pivot", largest_of(abs(route_.pivot)), 0, limits::largest_static_body);
  for (const Station& station : route_.stations) {
    checks::place("points", station.pose.position);
    checks::seconds("wait", station.wait.value_or(0));
    if (!is_unit(station.pose.rotation) || !checks::in_range(station.turn)) {
      throw DefinitionError("turn", "is out of range");
    }
  }
  for (const bool back : {false, true}) {
    Fixed lap;
    for (std::uint32_t leg = 0; leg < route_.last(); ++leg) {
      const std::uint32_t from = back ? leg + 1 : leg;
      if (seconds_of_leg(from, back) > limits::timed_seconds) {
        throw DefinitionError("points", "has a leg that takes more than " + brief(limits::timed_seconds) + " seconds");
      }
      lap += ticks_of_leg({.station = from, .back = back});
    }
    // This bounds the stations that one step can pass.
    if (lap < 1 && (route_.mode == Mode::shuttle || route_.mode == Mode::loop)) {
      throw DefinitionError("points", "must take at least one tick to travel, in a path that repeats");
    }
  }
}

void Timetable::check(const Progress& progress) const {
  const bool sound =
      progress.station <= route_.last() && progress.wait >= 0 && progress.elapsed >= 0 &&
      (is_at_end(progress) ? progress.elapsed == 0 && !progress.running : progress.elapsed <= ticks_of_leg(progress));
  if (!sound) {
    throw DefinitionError("path", "has a body that is not on it");
  }
}

Progress Timetable::beginning(const std::optional<Fixed>& start_seconds) const {
  return {.wait = in_ticks(start_seconds.value_or(0), tick_rate_), .running = start_seconds.has_value()};
}

Fixed Timetable::seconds_of_leg(std::uint32_t from, bool back) const {
  const Station& earlier = route_.stations[back ? from - 1 : from];
  const Station& later = route_.stations[back ? from : from + 1];
  return std::max(length(later.pose.position - earlier.pose.position) / (back ? route_.return_speed : route_.speed),
                  length(later.turn) / (back ? route_.return_turn_speed : route_.turn_speed));
}

Fixed Timetable::ticks_of_leg(const Progress& progress) const {
  return in_ticks(seconds_of_leg(progress.station, progress.back), tick_rate_);
}

bool Timetable::is_at_end(const Progress& progress) const {
  return progress.station == (progress.back ? 0 : route_.last());
}

Pose Timetable::pose_at(const Progress& progress) const {
  const Station& from = route_.stations[progress.station];
  if (progress.elapsed == 0) {
    return from.pose;
  }
  const Station& to = route_.stations[next_station(progress)];
  const Fixed whole = ticks_of_leg(progress);
  const auto part = [&](Fixed value) { return share_of(value, progress.elapsed, whole); };
  const Vector3 way = to.pose.position - from.pose.position;
  const Vector3 turn = progress.back ? -from.turn : to.turn;
  return {from.pose.position + Vector3{part(way.x), part(way.y), part(way.z)},
          turned(from.pose.rotation, turn, part(length(turn)))};
}

void Timetable::advance(Progress& progress, Fixed ticks) const {
  while (progress.running) {
    const Fixed waited = std::min(progress.wait, ticks);
    progress.wait -= waited;
    ticks -= waited;
    const Fixed left = ticks_of_leg(progress) - progress.elapsed;
    if (progress.wait > 0 || ticks < left) {
      progress.elapsed += ticks;
      return;
    }
    ticks -= left;
    progress.station = next_station(progress);
    progress.elapsed = 0;
    wait_at_station(progress);
    pass_end(progress);
  }
}

void Timetable::wait_at_station(Progress& progress) const {
  const std::optional<Fixed>& wait = route_.stations[progress.station].wait;
  progress.wait = in_ticks(wait.value_or(0), tick_rate_);
  progress.running = wait.has_value();
}

/// Leaves it either halted, or facing a leg.
void Timetable::pass_end(Progress& progress) const {
  if (!is_at_end(progress)) {
    return;
  }
  if (route_.mode == Mode::loop) {
    progress.station = progress.back ? route_.last() : 0;
  } else if (route_.mode == Mode::once || (route_.mode == Mode::round_trip && progress.back)) {
    progress.running = false;
  } else {
    progress.back = !progress.back;
  }
}

void Timetable::set_off(Progress& progress, bool back) const {
  if (back != progress.back && progress.elapsed > 0) {
    const Progress turned_round{.station = next_station(progress), .back = back};
    const Fixed whole = ticks_of_leg(progress);
    progress.elapsed = share_of(ticks_of_leg(turned_round), whole - progress.elapsed, whole);
    progress.station = turned_round.station;
  }
  progress.back = back;
  progress.wait = 0;
  progress.running = true;
  // A door that is told to open while it stands open stays so for its whole wait again.
  if (route_.mode == Mode::round_trip && !back && is_at_end(progress) && route_.stations.back().wait) {
    wait_at_station(progress);
  }
  pass_end(progress);
}

void Timetable::start(Progress& progress) const {
  const bool resumes =
      route_.mode == Mode::round_trip ? !progress.running && !is_at_end(progress) : route_.mode != Mode::once;
  set_off(progress, resumes && progress.back);
}

void Timetable::toggle(Progress& progress) const {
  // At either end there is only one way to go.
  const bool at_a_station = progress.elapsed == 0 && route_.mode != Mode::loop;
  const bool at_first = at_a_station && progress.station == 0;
  const bool at_last = at_a_station && progress.station == route_.last();
  set_off(progress, at_last || (!at_first && !progress.back));
}

}  // namespace pawl
