#include "world/sounds.hpp"

#include <algorithm>

#include "numbers/algebra.hpp"
#include "pawl/sim/character.hpp"
#include "platforms/platforms.hpp"
#include "world/access.hpp"
#include "world/sounds_tuning.hpp"
#include "world/touch.hpp"

namespace pawl {
namespace {

struct Noise {
  /// Its first body is the source.
  Touch touch{};
  Fixed size{};
  Scaled momentum{};
};

/// The ticks between two beats, at that many a second.
TickNumber beat_of(const WorldState& state, std::uint32_t a_second) {
  return std::max(state.definition.tick_rate / a_second, 1U);
}

Spot spot_on(const World& world, BodyId body, const Vector3& point, const Vector3& normal) {
  const Pose pose = world.pose(body);
  const Quaternion back = inverse(pose.rotation);
  return {item_of(body), rotate(back, point - pose.position), rotate(back, normal)};
}

/// Puts the smaller dynamic body first. A character has its own landings and footsteps, so it is never the source.
std::optional<Touch> source_first(const World& world, const Touch& touch) {
  const auto size_of = [&](BodyId body) {
    const Properties& properties = state_of(world).properties_of(body.index);
    return properties.is_dynamic() && !is_character(world, body) ? properties.reach : Fixed::max();
  };
  const Fixed first = size_of(touch.first);
  const Fixed second = size_of(touch.second);
  if (std::min(first, second) == Fixed::max()) {
    return {};
  }
  return first <= second ? touch : Touch{touch.second, touch.first, touch.point, -touch.normal};
}

/// Of the first body's surface against the second's.
Vector3 velocity_at(const WorldState& state, const Touch& touch) {
  const auto of = [&](BodyId body) { return state.motion_of(body.index).velocity_at(touch.point); };
  return of(touch.first) - of(touch.second);
}

Scaled reduced_mass_at(const WorldState& state, const Touch& touch) {
  return pair_masses(state.properties_of(touch.first.index).mass, state.properties_of(touch.second.index).mass).reduced;
}

/// The strongest first, and one for each source.
void add_strongest(const World& world, Effect::Kind kind, std::vector<Noise> noises, std::size_t most, Frame& frame) {
  for (; most > 0 && !noises.empty(); --most) {
    const Noise noise = *std::ranges::max_element(noises, {}, &Noise::momentum);
    const Touch& touch = noise.touch;
    frame.effects.push_back({.kind = kind,
                             .source = item_of(touch.first),
                             .position = touch.point,
                             .size = noise.size,
                             .spot = spot_on(world, touch.second, touch.point, -touch.normal)});
    std::erase_if(noises, [&](const Noise& other) { return other.touch.first == touch.first; });
  }
}

std::vector<Noise> impacts_in(const World& world) {
  const WorldState& state = state_of(world);
  // An event's impulse also holds a step's worth of weight.
  const Fixed least = tuning::quietest_impact + length(state.definition.gravity) * state.seconds_per_step();
  std::vector<Noise> impacts;
  for (const ContactEvent& event : state.events) {
    if (event.kind != ContactEvent::Kind::began || !state.contains(event.touch.first) ||
        !state.contains(event.touch.second)) {
      continue;
    }
    if (const std::optional<Touch> touch = source_first(world, event.touch)) {
      // Bodies that meet at the very end of a step are still closing, and the next step stops them.
      const Fixed closing = std::max<Fixed>(dot(velocity_at(state, *touch), touch->normal), 0);
      const Scaled mass = reduced_mass_at(state, *touch);
      if (const Scaled impulse = event.impulse + mass * closing; impulse >= mass * least) {
        impacts.push_back({*touch, impulse.to_fixed(), impulse});
      }
    }
  }
  return impacts;
}

/// A quick test, which nearly every contact of a pile fails.
bool may_scrape(const WorldState& state, const Contact& contact) {
  const Properties& first = state.properties_of(contact.first);
  const Properties& second = state.properties_of(contact.second);
  if (contact.touching == 0 || first.friction_root == 0 || second.friction_root == 0 ||
      std::ranges::none_of(contact.used(), [](const ContactPoint& point) { return point.impulse > 0; })) {
    return false;
  }
  const Motion a = state.motion_of(contact.first);
  const Motion b = state.motion_of(contact.second);
  const Fixed fastest = length_bound(a.velocity - b.velocity) + length_bound(a.angular_velocity) * first.reach +
                        length_bound(b.angular_velocity) * second.reach;
  return fastest >= tuning::quietest_slide || first.conveys || second.conveys;
}

std::vector<Noise> slides_in(const World& world) {
  const WorldState& state = state_of(world);
  // Pairs take turns, which spreads both the work and the reports.
  const auto beat = static_cast<std::uint32_t>(beat_of(state, tuning::slides_a_second));
  const auto turn = static_cast<std::uint32_t>(state.tick % beat);
  std::vector<Noise> slides;
  for (const Contact& contact : state.contacts) {
    if ((contact.first + contact.second) % beat != turn || !may_scrape(state, contact)) {
      continue;
    }
    if (const std::optional<Touch> touch = source_first(world, touch_of(state, contact))) {
      const Vector3 velocity = velocity_at(state, *touch) +
                               state.properties_of(touch->first.index).traits.surface_velocity -
                               state.properties_of(touch->second.index).traits.surface_velocity;
      const Fixed speed = length(velocity - touch->normal * dot(velocity, touch->normal));
      if (speed >= tuning::quietest_slide) {
        slides.push_back({*touch, speed, reduced_mass_at(state, *touch) * speed});
      }
    }
  }
  return slides;
}

void add_landings(const World& world, Frame& frame) {
  for (const LandingEvent& landing : landing_events(world)) {
    frame.effects.push_back({Effect::Kind::landing, item_of(landing.character), landing.point, landing.speed});
    if (world.contains(landing.ground)) {
      frame.effects.back().spot = spot_on(world, landing.ground, landing.point, {0, 1, 0});
    }
  }
}

/// No stride is kept, so the clock sets the rhythm, and a character's index keeps it out of step with the next.
void add_footsteps(const World& world, Frame& frame) {
  const WorldState& state = state_of(world);
  for (const BodyId body : characters(world)) {
    const CharacterStatus status = character_status(world, body);
    const Fixed speed = length(world.velocity(body) - status.ground_velocity);
    const TickNumber beat =
        beat_of(state, speed < tuning::running_speed ? tuning::walking_steps_a_second : tuning::running_steps_a_second);
    constexpr TickNumber stagger = 7;
    if (status.footing == Footing::grounded && speed >= tuning::quietest_walk && world.contains(status.ground) &&
        (state.tick + body.index * stagger) % beat == 0) {
      const Vector3 feet = world.pose(body).position;
      frame.effects.push_back({.kind = Effect::Kind::footstep,
                               .source = item_of(body),
                               .position = feet,
                               .size = speed,
                               .spot = spot_on(world, status.ground, feet, status.ground_normal)});
    }
  }
}

/// From a point at which it had stopped or turned back, and not one that it merely passes.
bool has_set_off(const Platform& platform) {
  const Route& route = *platform.route;
  const Progress& progress = platform.progress;
  const bool is_an_end =
      route.mode != PathDef::Mode::loop && (progress.station == 0 || progress.station == route.last());
  return progress.running && !platform.blocked && progress.elapsed > 0 && progress.elapsed <= 1 &&
         (is_an_end || route.stations[progress.station].wait != Fixed());
}

void add_doors(const World& world, Frame& frame) {
  const auto* platforms = systems_of(world).find<Platforms>();
  if (platforms == nullptr) {
    return;
  }
  for (const std::uint32_t key : platforms->busy) {
    const Platform& platform = *platforms->roster.find(key);
    if (world.contains(platform.body) && has_set_off(platform)) {
      const Motion motion = state_of(world).motion_of(key);
      const Fixed speed =
          length(motion.velocity) + length(motion.angular_velocity) * state_of(world).properties_of(key).reach;
      // It may have moved for only the last part of the step.
      frame.effects.push_back(
          {Effect::Kind::door, item_of(platform.body), motion.position, speed / platform.progress.elapsed});
    }
  }
}

}  // namespace

void present_sounds(const World& world, Frame& frame) {
  add_strongest(world, Effect::Kind::impact, impacts_in(world), tuning::most_impacts, frame);
  add_strongest(world, Effect::Kind::slide, slides_in(world), tuning::most_slides, frame);
  add_landings(world, frame);
  add_footsteps(world, frame);
  add_doors(world, frame);
}

}  // namespace pawl
