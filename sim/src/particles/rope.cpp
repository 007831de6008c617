#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"
#include "particles/assembly.hpp"
#include "particles/particles_tuning.hpp"
#include "pawl/sim/world.hpp"
#include "projectiles/checks.hpp"

namespace pawl {
namespace {

/// The angle between one link and the next, at which they make an arc of that span.
Fixed bend_for(Fixed span, Fixed link, std::uint32_t links) {
  Fixed low;
  Fixed high = 2 * pi / links;
  for (int round = 0; round < tuning::rope_bisections; ++round) {
    const Fixed bend = half(low + high);
    const bool too_wide = link * (sin(half(bend * links)) / sin(half(bend))) > span;
    (too_wide ? low : high) = bend;
  }
  return low;
}

Fixed checked_length(const RopeDef& rope) {
  flight::check_place("from", rope.from);
  flight::check_place("to", rope.to);
  flight::check_range("links", rope.links, 1, limits::rope_links);
  const Fixed span = length(rope.to - rope.from);
  const Fixed whole = rope.length.value_or(span);
  if (whole < span - limits::shortest_link) {
    throw DefinitionError("length", "must be at least the " + brief(span) + " m between from and to");
  }
  if (rope.links == 1 && whole > span + limits::shortest_link) {
    throw DefinitionError("links", "must be at least 2 for a rope that is longer than the way between its ends");
  }
  if (const Fixed each = whole / rope.links; each < limits::shortest_link || each > limits::longest_link) {
    throw DefinitionError(rope.length ? "length" : "to",
                          "makes each link " + brief(each) + " m long, and it must be from " +
                              brief(limits::shortest_link) + " to " + brief(limits::longest_link) + " m");
  }
  return std::max(whole, span);
}

}  // namespace

std::vector<ParticleId> add_rope(World& world, const RopeDef& definition) {
  const Fixed whole = checked_length(definition);
  const std::uint32_t count = definition.links;
  const Fixed each = whole / count;
  const Vector3 way = definition.to - definition.from;
  const Vector3 down = normalized(world.definition().gravity);
  const Vector3 ahead = way != Vector3{} ? normalized(way) : any_across(down != Vector3{} ? down : Vector3{0, 1, 0});
  const Vector3 side = cross(ahead, down);
  const Vector3 sag = side == Vector3{} ? any_across(ahead) : cross(normalized(side), ahead);
  const Fixed bend = whole > length(way) && count > 1 ? bend_for(length(way), each, count) : 0;

  std::vector<ParticleDef> particles;
  std::vector<verlet::Link> links;
  Vector3 position = definition.from;
  for (std::uint32_t place = 0; place <= count; ++place) {
    particles.push_back({.name = definition.name.empty() ? "" : definition.name + "." + std::to_string(place),
                         .position = place == count ? definition.to : position,
                         .stuff = definition.stuff});
    if (place < count) {
      links.push_back({.a = place, .b = place + 1, .length = each, .min_length = each});
      const Fixed slope = bend * (half(count - 1) - place);
      position += (ahead * cos(slope) + sag * sin(slope)) * each;
    }
  }
  return verlet::add_assembly(world, particles, std::move(links));
}

}  // namespace pawl
