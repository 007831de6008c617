#include "motion/surroundings.hpp"

#include <span>

#include "motion/coding.hpp"

namespace pawl::replay {
namespace {

/// For what changes from tick to tick. What stays is exact: an error in a wave vector would grow with the distance
/// from the origin.
constexpr int changing_bits = 16;
/// A sight cone is a wide, faint shape: 4 mm and a quarter of a degree do not show.
constexpr int cone_bits = 8;
/// An eighth of a millimetre, so that velocities can be had from differences.
constexpr int marker_bits = 13;

/// Turns values into numbers. It has the same calls as Unpacker, so that one description serves both.
struct Packer {
  Numbers numbers;
  std::uint64_t last_id = 0;

  template <class Whole>
  void whole(Whole value) {
    numbers.push_back(static_cast<std::uint64_t>(value));
  }
  void exact(Fixed value) { whole(value.raw()); }
  void rounded(Fixed value, int bits = changing_bits) { whole(to_steps(value, bits)); }
  /// As a difference, so that a long list can lose a member and still look the same.
  void rising(ItemId id) {
    whole(static_cast<std::uint64_t>(id) - std::exchange(last_id, static_cast<std::uint64_t>(id)));
  }
  void letter(char value) { whole(static_cast<std::uint8_t>(value)); }
  template <class List>
  void length(const List& list, std::size_t /*least_numbers_each*/) {
    whole(list.size());
  }
};

struct Unpacker {
  std::span<const std::uint64_t> rest;
  std::uint64_t last_id = 0;

  std::uint64_t next() {
    if (rest.empty()) {
      throw Malformed("a series ends too soon");
    }
    return std::exchange(rest, rest.subspan(1)).front();
  }
  template <class Whole>
  void whole(Whole& value) {
    const std::uint64_t number = next();
    value = static_cast<Whole>(number);
    if (static_cast<std::uint64_t>(value) != number) {
      throw Malformed("a number is out of range");
    }
  }
  void exact(Fixed& value) { value = std::max(Fixed::from_raw(static_cast<std::int64_t>(next())), -Fixed::max()); }
  void rounded(Fixed& value, int bits = changing_bits) { value = from_steps(static_cast<std::int64_t>(next()), bits); }
  void rising(ItemId& id) { id = ItemId{last_id += next()}; }
  void letter(char& value) { value = static_cast<char>(next()); }
  template <class List>
  void length(List& list, std::size_t least_numbers_each) {
    const std::uint64_t size = next();
    if (size > rest.size() / least_numbers_each) {
      throw Malformed("a list is longer than its series");
    }
    list.resize(static_cast<std::size_t>(size));
  }
};

constexpr auto describe_bounds = [](auto& coder, auto& bounds) {
  for (auto* value : {&bounds.min.x, &bounds.min.y, &bounds.min.z, &bounds.max.x, &bounds.max.y, &bounds.max.z}) {
    coder.exact(*value);
  }
};

constexpr auto describe_light = [](auto& coder, auto& light) {
  coder.whole(light.id);
  for (auto* channel : {&light.colour.red, &light.colour.green, &light.colour.blue}) {
    coder.whole(*channel);
  }
  for (auto* value : {&light.position.x, &light.position.y, &light.position.z, &light.brightness, &light.range}) {
    coder.rounded(*value);
  }
};

constexpr auto describe_water = [](auto& coder, auto& water) {
  coder.whole(water.id);
  describe_bounds(coder, water.region);
  coder.whole(water.frozen);
  coder.length(water.swells, 4);
  for (auto& swell : water.swells) {
    coder.exact(swell.wave_x);
    coder.exact(swell.wave_z);
    coder.rounded(swell.amplitude);
    coder.rounded(swell.phase);
  }
  coder.length(water.ripples, 5);
  for (auto& ripple : water.ripples) {
    for (auto* value : {&ripple.x, &ripple.z, &ripple.amplitude, &ripple.radius, &ripple.width}) {
      coder.rounded(*value);
    }
  }
};

constexpr auto describe_zone = [](auto& coder, auto& zone) {
  coder.whole(zone.id);
  coder.whole(zone.kind);
  describe_bounds(coder, zone.region);
};

constexpr auto describe_cone = [](auto& coder, auto& cone) {
  coder.whole(cone.id);
  for (auto* value : {&cone.eye.x, &cone.eye.y, &cone.eye.z, &cone.direction.x, &cone.direction.y, &cone.direction.z}) {
    coder.rounded(*value, cone_bits);
  }
  coder.rounded(cone.angle);
  coder.rounded(cone.range);
};

constexpr auto describe_daylight = [](auto& coder, auto& daylight) { coder.exact(daylight); };

constexpr auto describe_marker = [](auto& coder, auto& marker) {
  coder.whole(marker.awake);
  coder.length(marker.name, 1);
  for (auto& letter : marker.name) {
    coder.letter(letter);
  }
  coder.whole(marker.shown);
  if (marker.shown) {
    coder.rising(marker.item);
    return;
  }
  auto& [place, turn] = marker.pose;
  for (auto* value : {&place.x, &place.y, &place.z, &turn.x, &turn.y, &turn.z, &turn.w}) {
    coder.rounded(*value, marker_bits);
  }
};

template <class Thing>
Numbers pack_all(std::span<const Thing> things, const auto& describe) {
  Packer packer;
  for (const Thing& thing : things) {
    describe(packer, thing);
  }
  return std::move(packer.numbers);
}

template <class Thing>
std::vector<Thing> unpack_all(const Numbers& numbers, const auto& describe) {
  std::vector<Thing> things;
  for (Unpacker unpacker{numbers}; !unpacker.rest.empty();) {
    describe(unpacker, things.emplace_back());
  }
  return things;
}

}  // namespace

void Surroundings::write(Sections<ByteWriter>& sections, const Frame& frame, std::span<const StoredMarker> markers) {
  lights_.write(sections[Section::lights], pack_all<Light>(frame.lights, describe_light));
  waters_.write(sections[Section::waters], pack_all<Water>(frame.waters, describe_water));
  diagram_.write(sections[Section::diagram],
                 frame.diagram ? pack_all<Bounds>({&*frame.diagram, 1}, describe_bounds) : Numbers{});
  zones_.write(sections[Section::zones], pack_all<Zone>(frame.zones, describe_zone));
  sight_cones_.write(sections[Section::sight_cones], pack_all<SightCone>(frame.sight_cones, describe_cone));
  markers_.write(sections[Section::markers], pack_all(markers, describe_marker));
  daylight_.write(sections[Section::daylight],
                  frame.daylight != 1 ? pack_all<Fixed>({&frame.daylight, 1}, describe_daylight) : Numbers{});
}

void Surroundings::read(Sections<ByteReader>& sections, Frame& frame, std::vector<StoredMarker>& markers) {
  if (lights_.read(sections[Section::lights])) {
    frame.lights = unpack_all<Light>(lights_.numbers(), describe_light);
  }
  if (waters_.read(sections[Section::waters])) {
    frame.waters = unpack_all<Water>(waters_.numbers(), describe_water);
  }
  if (diagram_.read(sections[Section::diagram])) {
    const std::vector<Bounds> regions = unpack_all<Bounds>(diagram_.numbers(), describe_bounds);
    frame.diagram = regions.empty() ? std::nullopt : std::optional(regions.front());
  }
  if (zones_.read(sections[Section::zones])) {
    frame.zones = unpack_all<Zone>(zones_.numbers(), describe_zone);
    std::erase_if(frame.zones, [](const Zone& zone) { return zone.kind > Zone::Kind::grass; });
  }
  if (sight_cones_.read(sections[Section::sight_cones])) {
    frame.sight_cones = unpack_all<SightCone>(sight_cones_.numbers(), describe_cone);
    for (SightCone& cone : frame.sight_cones) {
      cone.direction = normalized(cone.direction);
    }
  }
  if (markers_.read(sections[Section::markers])) {
    markers = unpack_all<StoredMarker>(markers_.numbers(), describe_marker);
  }
  if (daylight_.read(sections[Section::daylight])) {
    const std::vector<Fixed> values = unpack_all<Fixed>(daylight_.numbers(), describe_daylight);
    frame.daylight = values.empty() ? 1 : values.front();
  }
}

}  // namespace pawl::replay
