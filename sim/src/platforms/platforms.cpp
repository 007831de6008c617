// Paths as state, and the orders that they take. drive.cpp moves the bodies.
#include "platforms/platforms.hpp"

#include <algorithm>

#include "platforms/bearing.hpp"
#include "platforms/checks.hpp"
#include "systems/phases.hpp"

namespace pawl {
namespace {

void put_busy(World& world, const Platform& platform) {
  auto& platforms = systems_of(world).use<Platforms>();
  const auto place = std::ranges::lower_bound(platforms.busy, platform.key());
  if (place == platforms.busy.end() || *place != platform.key()) {
    platforms.busy.insert(place, platform.key());
  }
  platforms.roster.put(platform);
}

/// Throws InputError for the id of no body.
const Platform* checked_platform(const World& world, BodyId body) {
  return world.type(body) == BodyType::kinematic ? platform_of(world, body) : nullptr;
}

template <class Order>
void give_order(World& world, BodyId body, const Order& order) {
  if (const Platform* found = checked_platform(world, body)) {
    Platform platform = *found;
    order(Timetable(*platform.route, world.definition().tick_rate), platform.progress);
    put_busy(world, platform);
  }
}

void check_tip_speed(const World& world, BodyId body, const Route& route) {
  const Fixed arm =
      reach_of(world, body) + length(world.centre_of_mass(body) - transform(world.pose(body), route.pivot));
  if (std::ranges::any_of(route.stations, [](const Station& station) { return station.turn != Vector3{}; })) {
    checks::positive("turn_speed", route.turn_speed, limits::speed / arm);
    checks::positive("return_turn_speed", route.return_turn_speed, limits::speed / arm);
  }
}

}  // namespace

void CrushEvent::fields(Fields& field) {
  field("body", body);
  field("platform", platform);
  field("point", point);
  field("depth", depth);
  field("speed", speed);
}

std::uint64_t Platform::hash() const {
  return hash_words({static_cast<std::uint64_t>(item_of(body)), route.hash(), hash_fields(progress),
                     static_cast<std::uint64_t>(squeeze.raw()), blocked ? 1U : 0U});
}

void Platform::fields(Fields& field) {
  field("body", body);
  route.fields(field);
  progress.fields(field);
  field("squeeze", squeeze);
  field("is_blocked", blocked);
}

void PlatformActivity::fields(Fields& field) {
  field("busy", busy);
  field("crushes", crushes);
  field("overruns", overruns);
}

void Pinch::fields(Fields& field) {
  field("platform", platform);
  field("body", body);
}

std::uint64_t Platforms::hash() const { return hash_words({roster.hash(), hash_fields<PlatformActivity>(*this)}); }

void Platforms::save(Columns& columns, const std::string& prefix) const {
  write_columns(columns, prefix, detail::FieldList(static_cast<const PlatformActivity&>(*this)));
  roster.save(columns, prefix);
}

void Platforms::load(const Columns& columns, const std::string& prefix, const World& world) {
  read_columns(columns, prefix, detail::FieldList(static_cast<const PlatformActivity&>(*this)));
  roster.load(columns, prefix, limits::bodies, [&](const Platform& platform) {
    const Timetable timetable(*platform.route, world.definition().tick_rate);
    timetable.check();
    timetable.check(platform.progress);
    if (platform.key() >= limits::bodies) {
      refuse_snapshot("a path has no body");
    }
  });
  if (std::ranges::adjacent_find(busy, std::ranges::greater_equal()) != busy.end() ||
      !std::ranges::all_of(busy, [this](std::uint32_t key) { return roster.find(key) != nullptr; })) {
    refuse_snapshot("its moving platforms are missing, or out of order");
  }
}

std::unique_ptr<System> make_platforms() { return std::make_unique<Platforms>(); }

const Platform* platform_of(const World& world, BodyId body) {
  const auto* platforms = systems_of(world).find<Platforms>();
  const Platform* found = platforms != nullptr ? platforms->roster.find(body.index) : nullptr;
  const bool holds =
      found != nullptr && found->body == body && world.contains(body) && world.type(body) == BodyType::kinematic;
  return holds ? found : nullptr;
}

void set_path(World& world, BodyId body, const PathDef& definition) {
  if (world.type(body) != BodyType::kinematic) {
    throw DefinitionError("path", "needs a body of type \"kinematic\"");
  }
  const std::uint32_t tick_rate = world.definition().tick_rate;
  checks::seconds("start", definition.start.value_or(0));
  const Sealed<Route> route(route_of(definition, world.pose(body), tick_rate));
  check_tip_speed(world, body, *route);
  put_busy(world, {.body = body, .route = route, .progress = Timetable(*route, tick_rate).beginning(definition.start)});
}

void remove_path(World& world, BodyId body) {
  if (checked_platform(world, body) != nullptr) {
    auto& platforms = systems_of(world).use<Platforms>();
    platforms.roster.erase(body.index);
    std::erase(platforms.busy, body.index);
    world.set_velocity(body, {});
    world.set_angular_velocity(body, {});
  }
}

PathState path_state(const World& world, BodyId body) {
  const Platform* platform = checked_platform(world, body);
  if (platform == nullptr) {
    return PathState::none;
  }
  if (platform->blocked) {
    return PathState::blocked;
  }
  if (!platform->progress.running) {
    return PathState::idle;
  }
  return platform->progress.wait > 0 ? PathState::waiting : PathState::moving;
}

std::vector<Pose> path_poses(const World& world, BodyId body) {
  std::vector<Pose> poses;
  if (const Platform* platform = checked_platform(world, body)) {
    for (const Station& station : platform->route->stations) {
      poses.push_back({transform(station.pose, -platform->route->pivot), station.pose.rotation});
    }
  }
  return poses;
}

void start_path(World& world, BodyId body) {
  give_order(world, body, [](const Timetable& timetable, Progress& progress) { timetable.start(progress); });
}

void reverse_path(World& world, BodyId body) {
  give_order(world, body, [](const Timetable& timetable, Progress& progress) { timetable.set_off(progress, true); });
}

void toggle_path(World& world, BodyId body) {
  give_order(world, body, [](const Timetable& timetable, Progress& progress) { timetable.toggle(progress); });
}

void stop_path(World& world, BodyId body) {
  give_order(world, body, [](const Timetable& /*timetable*/, Progress& progress) { progress.running = false; });
}

std::span<const CrushEvent> crush_events(const World& world) {
  const auto* platforms = systems_of(world).find<Platforms>();
  return platforms != nullptr ? platforms->crushes : std::span<const CrushEvent>();
}

}  // namespace pawl
