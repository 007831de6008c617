#include "dynamics/contact_update.hpp"

#include <limits>

#include "dynamics/anchors.hpp"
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
        hit.manifold.normal = normal;
        take(hit);
      }
    }
    if (points_.size() > own_points) {
      choose_points(leader->pair, normal);
    }
    for (std::span<const ManifoldPoint> rest = points_;
         !rest.empty() && contacts.size() - start < limits::contacts_of_a_pair;) {
      const std::span points = rest.first(std::min(rest.size(), max_points));
      rest = rest.subspan(points.size());
      contacts.push_back(contact_of(leader->pair, normal, points, substep_rate));
      contacts.back().rank = static_cast<std::uint16_t>(contacts.size() - 1 - start);
    }
  }
  inherit(std::span(contacts).subspan(start), previous);
}

void ContactMaker::take(PieceHit& hit) {
  const std::size_t start = points_.size();
  points_.insert(points_.end(), hit.manifold.used().begin(), hit.manifold.used().end());
  const bool first_holds = place_anchors(hit, Side::first, std::span(points_).subspan(start));
  const bool second_holds = place_anchors(hit, Side::second, std::span(points_).subspan(start));
  may_recycle_ = may_recycle_ && hit.time == 0 && first_holds && second_holds;
  hit.manifold.count = 0;
}

/// On uneven ground the points that span the most area may all be in the air. So each next point is the one that the
/// least tipping would bring down: far from those chosen, and hardly higher. Four do if they all touch.
void ContactMaker::choose_points(const PiecePair& pair, const Vector3& normal) {
  const Side smaller = pair.first->properties->reach <= pair.second->properties->reach ? Side::first : Side::second;
  const Fixed slop = tuning::slop_in_skins * std::min(pair.first->skin, pair.second->skin);
  const Fixed level = std::ranges::min(points_, {}, &ManifoldPoint::gap).gap + slop;
  std::size_t chosen = 0;
  const auto choose = [&](const auto& distance_of) {
    const auto rest = std::span(points_).subspan(chosen);
    const auto best = std::ranges::max_element(rest, {}, [&](const ManifoldPoint& point) {
      // Neighbouring pieces both report the points of their shared edge.
      const Fixed distance = distance_of(point);
      return distance > slop ? distance / (std::max<Fixed>(point.gap - level, 0) + slop) : 0;
    });
    if (best != rest.end() && distance_of(*best) > slop) {
      std::swap(points_[chosen++], *best);
    }
  };
  const auto from_chosen = [&](const ManifoldPoint& point) {
    Fixed nearest = Fixed::max();
    for (const ManifoldPoint& other : std::span(points_).first(chosen)) {
      nearest = std::min(nearest, length_bound(point.on(smaller) - other.on(smaller)));
    }
    return nearest;
  };
  const Vector3 start = points_[0].on(smaller);
  choose([&](const ManifoldPoint& point) {
    return point.gap <= level ? length_bound(point.on(smaller) - start) + 2 * slop : 0;
  });
  choose(from_chosen);
  const Vector3 first = points_[0].on(smaller);
  const Vector3 across =
      normalized(cross(points_[chosen - 1].on(smaller) - first, pair.body(smaller).frame.axes.to_local(normal)));
  for (const Vector3& side : {across, -across}) {
    choose([&](const ManifoldPoint& point) { return dot(point.on(smaller) - first, side); });
  }
  if (chosen < max_points ||
      std::ranges::any_of(
          std::span(points_).first(chosen), [level](const ManifoldPoint& point) { return point.gap > level; })) {
    for (std::size_t more = 0; more < max_points; ++more) {
      choose(from_chosen);
    }
  }
  points_.resize(chosen);
}

Contact ContactMaker::contact_of(const PiecePair& pair, const Vector3& normal, std::span<const ManifoldPoint> points,
                                 Fixed substep_rate) const {
  const Participant& first = *pair.first;
  const Participant& second = *pair.second;
  const Fixed allowance = tuning::recycling_in_skins * std::min(first.skin, second.skin);
  const Fixed deepest = std::ranges::min(points, {}, &ManifoldPoint::gap).gap;
  const Fixed depth = std::max<Fixed>(allowance - deepest, 0) * substep_rate;
  Contact contact{
      .first = first.index,
      .second = second.index,
      .normal = compacted(normal),
      .into_first = compacted(first.axes.to_local(-normal)),
      .into_second = compacted(second.axes.to_local(normal)),
      .allowance = may_recycle_ ? static_cast<std::int32_t>(allowance.raw()) : 0,
      .depth_bits = static_cast<std::uint8_t>(std::max(detail::bits_of(depth.raw()) - Fixed::fraction_bits, 0))};
  for (const ManifoldPoint& point : points) {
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
