#include "motion/surroundings.hpp"

#include <span>

#include "motion/coding.hpp"

namespace pawl::replay {
namespace {

/// For what changes from tick to tick. What stays is exact: an error in a wave vector would grow with the distance
/// from the origin.
constexpr int changing_bits = 16;

/// Turns values into numbers. It has the same calls as Unpacker, so that one description serves both.
struct Packer {
  Numbers numbers;

  template <class Whole>
  void whole(Whole value) {
    numbers.push_back(static_cast<std::uint64_t>(value));
  }
  void exact(Fixed value) { whole(value.raw()); }
  void rounded(Fixed value) { whole(to_steps(value, changing_bits)); }
  template <class Element>
  void length(const std::vector<Element>& list, std::size_t /*least_numbers_each*/) {
    whole(list.size());
  }
};

struct Unpacker {
  std::span<const std::uint64_t> rest;

  std::uint64_t next() {
    if (rest.empty()) {
      throw Malformed("a light, water or diagram is incomplete");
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
  void rounded(Fixed& value) { value = from_steps(static_cast<std::int64_t>(next()), changing_bits); }
  template <class Element>
  void length(std::vector<Element>& list, std::size_t least_numbers_each) {
    const std::uint64_t size = next();
    if (size > rest.size() / least_numbers_each) {
      throw Malformed("a water has too many waves");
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

void Surroundings::write(Sections<ByteWriter>& sections, const Frame& frame) {
  lights_.write(sections[Section::lights], pack_all<Light>(frame.lights, describe_light));
  waters_.write(sections[Section::waters], pack_all<Water>(frame.waters, describe_water));
  diagram_.write(sections[Section::diagram],
                 frame.diagram ? pack_all<Bounds>({&*frame.diagram, 1}, describe_bounds) : Numbers{});
}

void Surroundings::read(Sections<ByteReader>& sections, Frame& frame) {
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
}

}  // namespace pawl::replay
