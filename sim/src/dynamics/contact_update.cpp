#include "dynamics/contact_update.hpp"

#include <limits>

#include "tuning.hpp"

namespace pawl {
namespace {

Compact3 anchor_of(const Participant& body, const Vector3& point) {
  return compacted(point - body.properties->traits.centre_of_mass, body.properties->anchor_exponent);
}

std::int64_t distance_between(const Compact3& a, const Compact3& b) {
  std::int64_t distance = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    distance += static_cast<std::int64_t>(detail::magnitude(std::int64_t{a[axis]} - b[axis]));
  }
  return distance;
}

/// Each old point hands its impulse to the nearest new one. Unlike matching by features, this keeps the whole load
/// when the points of two flush faces flicker.
void inherit(Contact& contact, const Contact& previous) {
  contact.colour = previous.colour;
  contact.touching = previous.touching;
  if (compact_dot(contact.normal, previous.normal) < tuning::same_contact_cosine.raw()
                                                         << (2 * compact_bits - Fixed::fraction_bits)) {
    return;
  }
  contact.fraction_bits = previous.fraction_bits;
  contact.friction = previous.friction;
  contact.twist = previous.twist;
  for (const ContactPoint& old : previous.used()) {
    ContactPoint& nearest = *std::ranges::min_element(
        std::span(contact.points).first(contact.point_count), {}, [&](const ContactPoint& point) {
          return distance_between(point.on_first, old.on_first) + distance_between(point.on_second, old.on_second);
        });
    nearest.impulse += std::min(old.impulse, std::numeric_limits<std::int32_t>::max() - nearest.impulse);
  }
}

/// The root mean square distance of the bearing points from their middle, measured on the smaller body.
std::int32_t patch_radius_of(const Contact& contact, const Participant& first, const Participant& second) {
  const bool on_first = first.properties->anchor_exponent < second.properties->anchor_exponent;
  const auto anchor = on_first ? &ContactPoint::on_first : &ContactPoint::on_second;
  const Compact3 middle = contact.middle().*anchor;
  constexpr int dropped_bits = 4;
  std::int64_t squares = 0;
  std::int64_t count = 0;
  for (std::size_t index = 0; index < contact.point_count; ++index) {
    if ((contact.bearing >> index & 1) != 0) {
      ++count;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::int64_t offset =
            (std::int64_t{(contact.points[index].*anchor)[axis]} - middle[axis]) >> dropped_bits;
        squares += offset * offset;
      }
    }
  }
  const std::int64_t radius = detail::square_root({.low = static_cast<std::uint64_t>(squares / count)});
  const int exponent =
      (on_first ? first : second).properties->anchor_exponent + dropped_bits + patch_radius_bits - compact_bits;
  return static_cast<std::int32_t>(std::min<std::int64_t>(detail::scale(radius, exponent), compact_one));
}

}  // namespace

Manifold manifold_of(const Participant& first, const Participant& second, Fixed gravity_margin) {
  const Fixed skin = std::min(first.skin, second.skin);
  const Fixed margin = tuning::margin_in_skins * skin + gravity_margin + first.sweep + second.sweep;
  const Vector3 closing = first.travel - second.travel;
  Manifold manifold;
  collide(first.placed(), second.placed(),
          {.margin = margin + length_bound(closing), .slop = tuning::slop_in_skins * skin}, manifold);
  if (manifold.count != 0) {
    const Fixed reachable = margin + std::max<Fixed>(dot(closing, manifold.normal), 0);
    manifold.count -=
        std::ranges::remove_if(std::span(manifold.points).first(manifold.count), [reachable](
                                                                                     const ManifoldPoint& point) {
          return point.gap > reachable;
        }).size();
  }
  return manifold;
}

Contact make_contact(const Participant& first, const Participant& second, const Manifold& manifold,
                     const Contact* previous, Fixed substep_rate) {
  const Fixed allowance = tuning::recycling_in_skins * std::min(first.skin, second.skin);
  const Fixed deepest = std::ranges::min(manifold.used(), {}, &ManifoldPoint::gap).gap;
  const Fixed depth = std::max<Fixed>(allowance - deepest, 0) * substep_rate;
  Contact contact{
      .first = first.index,
      .second = second.index,
      .normal = compacted(manifold.normal),
      .allowance = static_cast<std::int32_t>(allowance.raw()),
      .depth_bits = static_cast<std::uint16_t>(std::max(detail::bits_of(depth.raw()) - Fixed::fraction_bits, 0))};
  for (const ManifoldPoint& point : manifold.used()) {
    if (point.gap <= std::max<Fixed>(deepest, 0) + allowance) {
      contact.bearing = static_cast<std::uint8_t>(contact.bearing | 1U << contact.point_count);
    }
    contact.points[contact.point_count++] = {anchor_of(first, point.on_first), anchor_of(second, point.on_second)};
  }
  if (!std::has_single_bit(contact.bearing)) {
    contact.patch_radius = patch_radius_of(contact, first, second);
  }
  if (previous != nullptr) {
    inherit(contact, *previous);
  }
  return contact;
}

}  // namespace pawl
