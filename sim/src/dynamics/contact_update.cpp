#include "dynamics/contact_update.hpp"

#include <limits>

#include "collision/clipping.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Compact3 anchor_of(const Participant& body, const Vector3& point) {
  const Properties& properties = *body.properties;
  const Vector3 arm = point - properties.centre_of_mass;
  return compacted(properties.skewed ? body.axes.to_local(body.frame.axes.to_world(arm)) : arm,
                   properties.anchor_exponent);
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
  contact.rolling = previous.rolling;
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

/// Each contact follows the earlier one whose normal is nearest.
void inherit(std::span<Contact> contacts, std::span<const Contact> previous) {
  std::uint32_t taken = 0;
  for (Contact& contact : contacts) {
    const Contact* best = nullptr;
    for (const Contact& old : previous) {
      if ((taken >> old.rank & 1U) == 0 &&
          (best == nullptr || compact_dot(contact.normal, old.normal) > compact_dot(contact.normal, best->normal))) {
        best = &old;
      }
    }
    if (best != nullptr) {
      taken |= 1U << best->rank;
      inherit(contact, *best);
    }
  }
  // Events are about the pair, which goes on touching until the solver finds otherwise.
  if (!contacts.empty() && any_touching(previous) && !any_touching(contacts)) {
    contacts[0].touching = 1;
  }
}

/// An anchor on a curved surface leaves the contact as soon as the body rolls.
bool anchors_slip(const PieceHit& hit, Side side) {
  const Geometry& geometry = *hit.pair.body(side).geometry;
  if (hit.pair.piece(side) >= geometry.solids.size()) {
    return false;
  }
  const Core& core = geometry.solids[hit.pair.piece(side)].core;
  if (core.kind == Core::Kind::frustum) {
    return abs(dot(hit.pair.piece_at(side, 0).placement.axes.y, hit.manifold.normal)) < tuning::parallel_cosine;
  }
  return core.radius > 0 && !geometry.simple;
}

/// From a piece's core to the shape's frame. The parts of a compound differ in radius, so theirs is added here.
Vector3 in_shape(const PieceHit& hit, Side side, const Vector3& point) {
  const Participant& body = hit.pair.body(side);
  if (body.geometry->simple || hit.pair.piece(side) >= body.geometry->solids.size()) {
    return point;
  }
  const Piece& piece = body.geometry->solids[hit.pair.piece(side)];
  const Vector3 on_core = piece.placement.to_world(point);
  return piece.core.radius == 0
             ? on_core
             : on_core + body.frame_at(hit.time).axes.to_local(hit.manifold.normal_out_of(side)) * piece.core.radius;
}

}  // namespace

void ContactMaker::make(std::span<PieceHit> hits, std::span<const Contact> previous, Fixed substep_rate,
                        std::vector<Contact>& contacts) {
  const std::size_t start = contacts.size();
  while (contacts.size() - start < limits::contacts_of_a_pair) {
    // The soonest and deepest first, since those beyond the limit are dropped.
    const auto urgency = [](const PieceHit& hit) {
      return hit.manifold.count == 0 ? std::pair(Fixed::max(), Fixed())
                                     : std::pair(hit.time, hit.manifold.smallest_gap());
    };
    const auto leader = hits.size() == 1 ? hits.begin() : std::ranges::min_element(hits, {}, urgency);
    if (leader == hits.end() || leader->manifold.count == 0) {
      break;
    }
    const Vector3 normal = leader->manifold.normal;
    points_.clear();
    may_recycle_ = true;
    take(*leader);
    const std::size_t own_points = points_.size();
    for (PieceHit& hit : hits) {
      if (hit.manifold.count != 0 &&
          dot(hit.manifold.normal, normal) >= (hit.time == 0 ? tuning::merging_cosine : tuning::swept_merging_cosine)) {
        take(hit);
      }
    }
    if (points_.size() > own_points) {
      keep_four(leader->pair, normal,
                tuning::slop_in_skins * std::min(leader->pair.first->skin, leader->pair.second->skin));
    }
    contacts.push_back(contact_of(leader->pair, normal, substep_rate));
    contacts.back().rank = static_cast<std::uint16_t>(contacts.size() - 1 - start);
  }
  inherit(std::span(contacts).subspan(start), previous);
}

void ContactMaker::take(PieceHit& hit) {
  may_recycle_ = may_recycle_ && hit.time == 0 && !anchors_slip(hit, Side::first) && !anchors_slip(hit, Side::second);
  for (const ManifoldPoint& point : hit.manifold.used()) {
    points_.push_back(
        {in_shape(hit, Side::first, point.on_first), in_shape(hit, Side::second, point.on_second), point.gap});
  }
  hit.manifold.count = 0;
}

void ContactMaker::keep_four(const PiecePair& pair, const Vector3& normal, Fixed slop) {
  const Side smaller = pair.first->properties->reach <= pair.second->properties->reach ? Side::first : Side::second;
  const Vector3 up = pair.body(smaller).frame.axes.to_local(normal);
  const Vector3 across = any_across(up);
  const Vector3 other = cross(up, across);
  const auto flatten = [&](const ManifoldPoint& point) {
    return Vector3{dot(point.on(smaller), across), dot(point.on(smaller), other), point.gap};
  };
  flattened_.resize(points_.size());
  std::ranges::transform(points_, flattened_.begin(), flatten);
  Manifold kept;
  for (const Vector3& corner : reduce(flattened_, {.margin = Fixed::max(), .slop = slop})) {
    // Neighbouring pieces both report the points of their shared edge.
    if (std::ranges::none_of(kept.used(), [&](const ManifoldPoint& point) {
          return largest_of(abs(flatten(point) - corner)) <= slop;
        })) {
      kept.add(*std::ranges::find(points_, corner, flatten));
    }
  }
  points_.assign(kept.used().begin(), kept.used().end());
}

Contact ContactMaker::contact_of(const PiecePair& pair, const Vector3& normal, Fixed substep_rate) const {
  const Participant& first = *pair.first;
  const Participant& second = *pair.second;
  const Fixed allowance = tuning::recycling_in_skins * std::min(first.skin, second.skin);
  const Fixed deepest = std::ranges::min(points_, {}, &ManifoldPoint::gap).gap;
  const Fixed depth = std::max<Fixed>(allowance - deepest, 0) * substep_rate;
  Contact contact{
      .first = first.index,
      .second = second.index,
      .normal = compacted(normal),
      .allowance = may_recycle_ ? static_cast<std::int32_t>(allowance.raw()) : 0,
      .depth_bits = static_cast<std::uint8_t>(std::max(detail::bits_of(depth.raw()) - Fixed::fraction_bits, 0))};
  for (const ManifoldPoint& point : points_) {
    if (point.gap <= std::max<Fixed>(deepest, 0) + allowance) {
      contact.bearing = static_cast<std::uint8_t>(contact.bearing | 1U << contact.point_count);
    }
    contact.points[contact.point_count++] = {anchor_of(first, point.on_first), anchor_of(second, point.on_second)};
  }
  if (!std::has_single_bit(contact.bearing)) {
    contact.patch_radius = patch_radius_of(contact, first, second);
  }
  return contact;
}

}  // namespace pawl
