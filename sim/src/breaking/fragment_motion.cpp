// A fragment sees each body near it as the plane through the point nearest to its centre, and keeps its corners off
// those planes with sequential impulses. A body that its centre is inside does not exist for it.
#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "breaking/fragment.hpp"
#include "breaking/surroundings.hpp"
#include "pawl/sim/water.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {
namespace {

/// As it was at the start of the step.
struct Plane {
  const Neighbour* owner = nullptr;
  Vector3 normal{};
  /// Of the fragment's centre above it.
  Fixed height{};
  Vector3 velocity{};
};

/// One corner against one plane. Impulses are divided by the mass, and levers by the radius of gyration.
struct Support {
  const Plane* plane = nullptr;
  Vector3 lever{};
  Fixed mass{};
  Fixed sliding_mass{};
  /// The least speed at which they may part.
  Fixed parting{};
  Fixed impulse{};
  Vector3 friction{};
};

Fixed range_of(const Fragment& fragment, const Vector3& against, Fixed seconds) {
  return fragment.shard->reach + length_bound(fragment.velocity - against) * seconds;
}

/// The nearest first.
std::vector<Plane> planes_near(const Fragment& fragment, const Surroundings& around, Fixed seconds) {
  const Vector3& centre = fragment.pose.position;
  std::vector<Plane> found;
  around.for_each_solid(
      grid_box_of(grown({centre, centre}, range_of(fragment, {}, seconds))), [&](const Neighbour& body) {
        const Traits& traits = body.properties->traits;
        if ((traits.layers & fragment.shard->mask) == 0 || (traits.mask & fragment.shard->layers) == 0) {
          return;
        }
        // The body has already taken this step, so the centre is carried along with it.
        const Vector3 velocity = body.velocity_at(centre);
        body.for_each_spot(centre + velocity * seconds, range_of(fragment, velocity, seconds), [&](const auto& spot) {
          if (spot.distance > 0 && (!traits.one_way || dot(spot.normal, body.frame.axes.y) >= tuning::one_way_cosine)) {
            const Vector3 belt = traits.surface_velocity - spot.normal * dot(traits.surface_velocity, spot.normal);
            found.push_back({&body, spot.normal, spot.distance, velocity + belt});
          }
        });
      });
  std::vector<Plane> kept;
  while (!found.empty() && kept.size() < tuning::fragment_planes) {
    const Plane nearest = kept.emplace_back(*std::ranges::min_element(found, {}, &Plane::height));
    std::erase_if(found, [&](const Plane& other) {
      return nearest.height - other.height * dot(other.normal, nearest.normal) <= tuning::fragment_seam;
    });
  }
  return kept;
}

std::vector<Support> supports_of(const Fragment& fragment, const std::vector<Plane>& planes, Fixed tick_rate) {
  const Shard& shard = *fragment.shard;
  const Axes axes = axes_of(fragment.pose.rotation);
  const Fixed swing = length_bound(fragment.angular_velocity) * shard.reach;
  std::vector<Support> supports;
  for (const Plane& plane : planes) {
    // An impact may turn the whole speed into that of any corner.
    const Fixed fastest = 2 * length_bound(fragment.velocity - plane.velocity) + swing;
    const Vector3 normal = axes.to_local(plane.normal);
    for (const Vector3& corner : shard.corners()) {
      const Fixed gap = plane.height + dot(corner, normal);
      if (gap * tick_rate <= fastest) {
        const Vector3 lever = axes.to_world(corner) * (1 / shard.gyration);
        const Vector3 moment = cross(lever, plane.normal);
        const Fixed push_out = std::min(-gap * tuning::fragment_push_out_rate, tuning::fragment_push_out_speed);
        supports.push_back({.plane = &plane,
                            .lever = lever,
                            .mass = 1 / (1 + dot(moment, moment)),
                            .sliding_mass = 1 / (1 + dot(lever, lever)),
                            .parting = gap > 0 ? -gap * tick_rate : push_out});
      }
    }
  }
  return supports;
}

void solve(Fragment& fragment, std::vector<Support>& supports) {
  Vector3 spin = fragment.angular_velocity * fragment.shard->gyration;
  for (int pass = 0; pass < tuning::fragment_passes; ++pass) {
    for (Support& support : supports) {
      const Vector3& normal = support.plane->normal;
      const auto velocity = [&] { return fragment.velocity + cross(spin, support.lever) - support.plane->velocity; };
      const auto apply = [&](const Vector3& impulse) {
        fragment.velocity += impulse;
        spin += cross(support.lever, impulse);
      };
      const Fixed impulse =
          std::max<Fixed>(support.impulse + (support.parting - dot(velocity(), normal)) * support.mass, 0);
      if (impulse == 0 && support.impulse == 0) {
        continue;
      }
      apply(normal * (impulse - support.impulse));
      support.impulse = impulse;
      const Vector3 now = velocity();
      const Vector3 friction = limited(support.friction - (now - normal * dot(now, normal)) * support.sliding_mass,
                                       impulse * tuning::fragment_friction);
      apply(friction - support.friction);
      support.friction = friction;
    }
  }
  fragment.angular_velocity = spin / fragment.shard->gyration;
}

/// A few passes may leave a corner too deep, but the centre must never cross. What cannot give way has the last word.
void hold_centre(Fragment& fragment, const std::vector<Plane>& planes, Fixed tick_rate) {
  for (const bool dynamic : {true, false}) {
    for (const Plane& plane : planes) {
      const Fixed room = std::max<Fixed>(plane.height - half(limits::thinnest), 0);
      const Fixed excess = dot(plane.velocity - fragment.velocity, plane.normal) - room * tick_rate;
      if (plane.owner->properties->is_dynamic() == dynamic && excess > 0) {
        fragment.velocity += plane.normal * excess;
      }
    }
  }
}

void cut(const World& world, Fragment& fragment, const Vector3& arrival, const std::vector<Support>& supports,
         std::vector<DamageEvent>& cuts) {
  for (const Support& support : supports) {
    const Plane& plane = *support.plane;
    if (fragment.damage > 0 && support.impulse > 0 &&
        dot(plane.velocity - arrival, plane.normal) >= tuning::fragment_cutting_speed &&
        health(world, plane.owner->body) > Fixed(0)) {
      cuts.push_back({.cause = DamageEvent::Cause::fragment,
                      .body = plane.owner->body,
                      .source = fragment.shard->source,
                      .point = fragment.pose.position - plane.normal * plane.height,
                      .amount = fragment.damage});
      fragment.damage = 0;
    }
  }
}

void accelerate(const World& world, Fragment& fragment, Fixed seconds) {
  const std::optional<WaterSample> water = water_at(world, fragment.pose.position);
  const Fixed buoyancy =
      water ? std::min((water->density / fragment.shard->density).to_fixed(), tuning::fragment_most_buoyancy) : 0;
  fragment.velocity += world.definition().gravity * ((1 - buoyancy) * seconds);
  if (water) {
    const Fixed kept = 1 / (1 + tuning::fragment_water_drag * seconds);
    fragment.velocity = water->flow + (fragment.velocity - water->flow) * kept;
    fragment.angular_velocity = fragment.angular_velocity * kept;
  }
}

void move(const World& world, Fragment& fragment, const Surroundings& around, std::vector<DamageEvent>& cuts) {
  const Fixed tick_rate = world.definition().tick_rate;
  const Fixed seconds = 1 / tick_rate;
  const std::vector<Plane> planes = planes_near(fragment, around, seconds);
  if (!planes.empty()) {
    std::vector<Support> supports = supports_of(fragment, planes, tick_rate);
    const Vector3 arrival = fragment.velocity;
    solve(fragment, supports);
    hold_centre(fragment, planes, tick_rate);
    cut(world, fragment, arrival, supports, cuts);
  }
  fragment.limit_speeds();
  fragment.pose.position += fragment.velocity * seconds;
  fragment.pose.rotation =
      renormalized(from_rotation_vector(fragment.angular_velocity * seconds) * fragment.pose.rotation);
}

}  // namespace

std::vector<DamageEvent> move_fragments(const World& world, std::vector<Fragment>& fragments) {
  const Fixed seconds = Fixed(1) / world.definition().tick_rate;
  std::vector<DamageEvent> cuts;
  // Those of one body follow each other, and stay close enough to share a search.
  for (std::size_t start = 0, end = 0; start < fragments.size(); start = end) {
    Bounds region{fragments[start].pose.position, fragments[start].pose.position};
    for (; end < fragments.size() && fragments[end].shard->source == fragments[start].shard->source; ++end) {
      Fragment& fragment = fragments[end];
      accelerate(world, fragment, seconds);
      region = merged(region, grown({fragment.pose.position, fragment.pose.position}, range_of(fragment, {}, seconds)));
    }
    const Surroundings around(world, region);
    for (Fragment& fragment : std::span(fragments).subspan(start, end - start)) {
      move(world, fragment, around, cuts);
      --fragment.ticks_left;
    }
  }
  std::erase_if(fragments, [](const Fragment& fragment) {
    return fragment.ticks_left == 0 || largest_of(abs(fragment.pose.position)) > limits::position;
  });
  return cuts;
}

}  // namespace pawl::wrecking
