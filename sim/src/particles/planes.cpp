#include "particles/planes.hpp"

#include <algorithm>
#include <tuple>

#include "collision/cast.hpp"
#include "particles/particles_tuning.hpp"

namespace pawl::verlet {
namespace {

using flight::Obstacle;

Fixed slop_of(Fixed radius) { return radius * tuning::particle_slop_in_radii; }

Bounds bounds_of(const Course& course, Fixed radius) {
  return swept(flight::bounds_around(course.from, radius + tuning::particle_margin), course.travel);
}

/// The course as seen from a body where it ends the step.
Course seen_from(const Obstacle& obstacle, const Course& course) {
  const Vector3 from = obstacle.carried(course.from, 0);
  return {from, course.from + course.travel - from};
}

/// A plane reaches further than its piece, so one that the course would cross without a hit is left out.
bool is_worth_watching(Fixed gap, Fixed parting) {
  return gap + parting >= 0 && gap + std::min<Fixed>(parting, 0) <= tuning::particle_margin;
}

Piece capsule_between(const Vector3& a, const Vector3& b, Fixed radius) {
  const Vector3 direction = normalized(b - a);
  const Vector3 across = any_across(direction);
  return {{.half_size = {0, half(dot(b - a, direction)), 0}, .radius = radius},
          {half(a + b), {across, direction, cross(across, direction)}}};
}

void set_levers(Plane& plane, const Rod& rod) {
  const Fixed at_a = 1 - plane.share;
  const Fixed give = std::max(rod.share_a * at_a * at_a + rod.share_b * plane.share * plane.share,
                              1 / (tuning::most_link_leverage * tuning::most_link_leverage));
  plane.lever_a = rod.share_a * at_a / give;
  plane.lever_b = rod.share_b * plane.share / give;
}

}  // namespace

void PlaneFinder::find(const Group& group, std::span<const Course> courses, std::vector<Plane>& planes) {
  std::vector<Plane> of_particles;
  surfaces_.clear();
  first_surface_.assign(1, 0);
  for (std::uint32_t place = 0; place < group.nodes.size(); ++place) {
    if (!group.nodes[place].pin) {
      sight_particle(group.nodes[place], courses[place]);
      keep_planes(group, courses, {.a = place, .b = place}, of_particles);
    }
    first_surface_.push_back(surfaces_.size());
  }
  planes.clear();
  for (const Rod& rod : group.rods) {
    const ParticleStuff& a = group.nodes[rod.a].stuff;
    const ParticleStuff& b = group.nodes[rod.b].stuff;
    if (!rod.brace && rod.share_a + rod.share_b > 0) {
      sight_link(courses[rod.a], courses[rod.b], std::min(a.radius, b.radius), a.mask & b.mask);
      keep_planes(group, courses, rod, planes);
    }
  }
  for (const bool immovable : {false, true}) {
    std::ranges::copy_if(of_particles, std::back_inserter(planes),
                         [immovable](const Plane& plane) { return plane.immovable == immovable; });
  }
}

void PlaneFinder::sight_particle(const Node& node, const Course& course) {
  const Fixed radius = node.stuff.radius;
  sightings_.clear();
  obstacles_.find(bounds_of(course, radius), {.mask = node.stuff.mask}, near_);
  for (const Obstacle& obstacle : near_) {
    const Course seen = seen_from(obstacle, course);
    obstacle.for_each_piece(seen.from, seen.travel, radius + tuning::particle_margin, [&](const Piece& piece) {
      const Vector3 from = piece.placement.to_local(seen.from);
      const Vector3 travel = piece.placement.axes.to_local(seen.travel);
      Sighting sighting{flight::nearness(piece.core, from, radius), seen.from, 0, &obstacle};
      if (sighting.gap > slop_of(radius)) {
        if (const auto hit = flight::sweep_sphere(piece.core, from, travel, radius)) {
          sighting = {*hit, seen.from + seen.travel * hit->fraction, 0, &obstacle};
        } else if (is_worth_watching(sighting.gap, dot(travel, sighting.normal))) {
          sighting.fraction = 1;
        } else {
          return;
        }
      }
      sighting.normal = piece.placement.axes.to_world(sighting.normal);
      note(sighting);
    });
  }
}

void PlaneFinder::sight_link(const Course& a, const Course& b, Fixed radius, std::uint32_t mask) {
  sightings_.clear();
  obstacles_.find(merged(bounds_of(a, radius), bounds_of(b, radius)), {.mask = mask}, near_);
  for (const Obstacle& obstacle : near_) {
    const Course seen_a = seen_from(obstacle, a);
    const Course seen_b = seen_from(obstacle, b);
    // A link that has been torn far beyond any length is out of the range of the search.
    const Fixed span = length_bound(seen_b.from - seen_a.from);
    if (span < limits::shortest_link || span > 2 * limits::longest_link) {
      continue;
    }
    const Piece capsule = capsule_between(seen_a.from, seen_b.from, radius);
    const Vector3 travel = half(seen_a.travel + seen_b.travel);
    const PlacedGeometry shape{*obstacle.properties->geometry, obstacle.frame};
    for_each_piece_near(shape, capsule, travel, tuning::particle_margin, [&](std::uint32_t index) {
      const Piece piece = shape.geometry.piece(index, obstacle.frame);
      Piece moved = capsule;
      Separation found = separation_of(piece, capsule);
      Fixed fraction;
      if (const Fixed parting = dot(travel, found.normal); found.gap <= slop_of(radius)) {
        fraction = 0;
      } else if (is_worth_watching(found.gap, parting)) {
        fraction = 1;
      } else if (const auto hit = found.gap + parting < 0 ? cast(piece, capsule, travel, 1) : std::nullopt) {
        fraction = hit->fraction;
        moved.placement.origin += travel * fraction;
        found = separation_of(piece, moved);
      } else {
        return;
      }
      const Fixed offset = moved.placement.to_local(found.on_second + found.normal * radius).y;
      const Fixed share = half(1 + offset / moved.core.half_size.y);
      if (share > tuning::link_end_share && share < 1 - tuning::link_end_share) {
        note({{fraction, found.gap, found.normal}, moved.placement.to_world(along(1, offset)), share, &obstacle});
      }
    });
  }
}

void PlaneFinder::note(const Sighting& sighting) {
  if (sighting.obstacle->holds(sighting)) {
    sightings_.push_back(sighting);
    sightings_.back().number = sightings_.size();
  }
}

std::span<const PlaneFinder::Surface> PlaneFinder::surfaces_of(std::uint32_t node) const {
  return std::span(surfaces_).subspan(first_surface_[node], first_surface_[node + 1] - first_surface_[node]);
}

// An end that merely is level with the plane is not enough: it may hang over an edge, with the link resting on that.
bool PlaneFinder::shields(std::uint32_t end, std::uint32_t other, const Course& of_other, const Vector3& point,
                          Fixed radius) const {
  return std::ranges::any_of(surfaces_of(end), [&](const Surface& surface) {
    const auto is_alike = [&](const Surface& second) {
      return dot(second.normal, surface.normal) >= tuning::merging_cosine && second.height_of(point) <= slop_of(radius);
    };
    const Fixed lowest = std::min(surface.height_of(of_other.from), surface.height_of(of_other.from + of_other.travel));
    return surface.height_of(point) <= slop_of(radius) &&
           (lowest >= radius + tuning::particle_margin || std::ranges::any_of(surfaces_of(other), is_alike));
  });
}

// A point of a body that lies in or behind a nearer plane is the far side of a seam, and would only trip the particle.
void PlaneFinder::keep_planes(const Group& group, std::span<const Course> courses, const Rod& rod,
                              std::vector<Plane>& planes) {
  const Node& a = group.nodes[rod.a];
  const Node& b = group.nodes[rod.b];
  const Fixed radius = std::min(a.stuff.radius, b.stuff.radius);
  const Vector3& from_a = courses[rod.a].from;
  const Vector3& from_b = courses[rod.b].from;
  const bool is_link = rod.a != rod.b;
  const std::size_t first = surfaces_.size();
  std::ranges::sort(sightings_, {},
                    [](const Sighting& seen) { return std::tie(seen.fraction, seen.gap, seen.number); });
  for (const Sighting& sighting : sightings_) {
    const Vector3 point = sighting.centre - sighting.normal * (radius + sighting.gap);
    const auto hides = [&](const Surface& surface) {
      return surface.height_of(point) <= slop_of(radius) && dot(surface.normal, sighting.normal) > 0;
    };
    if (surfaces_.size() - first == tuning::most_particle_planes ||
        std::ranges::any_of(std::span(surfaces_).subspan(first), hides) ||
        (is_link && (shields(rod.a, rod.b, courses[rod.b], point, radius) ||
                     shields(rod.b, rod.a, courses[rod.a], point, radius)))) {
      continue;
    }
    surfaces_.push_back({point, sighting.normal});
    Plane& plane = planes.emplace_back(plane_of(sighting, from_a + (from_b - from_a) * sighting.share, radius));
    plane.a = rod.a;
    plane.b = rod.b;
    plane.friction = half(a.friction_root + b.friction_root) * sighting.obstacle->properties->friction_root;
    if (is_link) {
      set_levers(plane, rod);
    }
  }
}

Plane PlaneFinder::plane_of(const Sighting& sighting, const Vector3& from, Fixed radius) const {
  const Obstacle& obstacle = *sighting.obstacle;
  const Traits& traits = obstacle.properties->traits;
  const Vector3 shift = obstacle.carried(from, 0) - from;
  const Fixed push_out =
      std::clamp<Fixed>(-sighting.gap - slop_of(radius), 0, tuning::particle_push_out_speed / tick_rate_);
  return {.share = sighting.share,
          .normal = sighting.normal,
          .origin = sighting.centre - sighting.normal * std::max<Fixed>(sighting.gap, 0) - shift,
          .rise = dot(shift, sighting.normal) + push_out,
          .rub = traits.type == BodyType::dynamic ? shift : shift + traits.surface_velocity / tick_rate_,
          .immovable = traits.type == BodyType::immovable};
}

}  // namespace pawl::verlet
