#include "world/snapshot.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "dynamics/restraint.hpp"
#include "joints/joint_snapshot.hpp"
#include "systems/system.hpp"
#include "world/access.hpp"
#include "world/residence.hpp"

namespace pawl {
namespace {

constexpr std::string_view world_prefix = "world";
constexpr std::string_view cache_prefix = "cache";

struct SavedWorld {
  std::uint32_t revision = 0;
  WorldHeader header{};
  /// One for each slot, free or not.
  std::vector<std::uint32_t> generations{};
  /// In the order in which they will be used.
  std::vector<std::uint32_t> free_slots{};
  /// Each once, in order of first use.
  std::vector<Shape> shapes{};
  std::vector<SavedBody> bodies{};
  SavedJoints joints{};
  std::vector<Overlap> overlaps{};
  Schedule::Saved schedule{};
  std::vector<Vector3> spawns{};

  void fields(Fields& field) {
    field("physics_revision", revision);
    header.fields(field);
    field("generations", generations);
    field("free_slots", free_slots);
    field("shapes", shapes);
    field("bodies", bodies);
    field("joints", joints);
    field("overlaps", overlaps);
    field("schedule", schedule);
    field("spawns", spawns);
  }
};

/// In the solver's formats, so only the same physics revision reads it.
struct SavedCache {
  /// Awake and asleep, in order.
  std::vector<Contact> contacts{};
  /// In order of index.
  std::vector<Joint> joints{};

  void fields(Fields& field) {
    field("contacts", contacts);
    field("joints", joints);
  }
};

void check_motion(const SavedBody& body, const Properties& properties) {
  const Motion& motion = body.motion;
  check_position(motion.position);
  refuse_unless(is_unit(motion.rotation), "a rotation is not of unit length");
  refuse_unless(length(motion.velocity) <= limits::speed + speed_rounding &&
                    length(motion.angular_velocity) * properties.reach <= limits::speed + speed_rounding,
                "a body is too fast");
  refuse_unless(!properties.is_dynamic() ||
                    (without(motion.velocity, properties.traits.lock_position) == motion.velocity &&
                     without(motion.angular_velocity, properties.traits.lock_rotation) == motion.angular_velocity),
                "a body moves along a locked axis");
  refuse_unless(body.awake ? properties.traits.type != BodyType::immovable
                           : motion.velocity == Vector3{} && motion.angular_velocity == Vector3{},
                "a resting body moves");
  refuse_unless((body.island != no_body) == (!body.awake && properties.is_dynamic()), "a body is in the wrong island");
}

/// Every body is entered as awake or as nowhere; `restore_resting` does the rest.
void restore_slots(const SavedWorld& saved, WorldState& state) {
  refuse_unless(saved.generations.size() <= limits::bodies,
                "it has more than " + std::to_string(limits::bodies) + " bodies");
  refuse_unless(saved.bodies.size() + saved.free_slots.size() == saved.generations.size(), "its slots do not add up");
  std::vector<Slot> slots(saved.generations.size());
  std::vector<bool> used(slots.size());
  const auto claim = [&](std::uint32_t index) -> Slot& {
    refuse_unless(index < slots.size() && !used[index] && saved.generations[index] != 0,
                  "a slot is missing or used twice");
    used[index] = true;
    slots[index].generation = saved.generations[index];
    return slots[index];
  };
  for (const std::uint32_t index : std::views::reverse(saved.free_slots)) {
    claim(index).next_free = std::exchange(state.first_free, index);
  }
  refuse_unless(std::ranges::is_sorted(saved.bodies, {}, &SavedBody::index), "its bodies are out of order");
  GeometryCache cache;
  PropertiesCache kinds;
  std::vector<std::shared_ptr<const Geometry>> geometries(saved.shapes.size());
  std::ranges::transform(saved.shapes, geometries.begin(), [&](const Shape& shape) { return cache.get(shape); });
  for (const SavedBody& body : saved.bodies) {
    Slot& slot = claim(body.index);
    refuse_unless(body.shape < geometries.size(), "a body has no shape");
    slot.properties = kinds.get(body.traits, geometries[body.shape], state.definition.tick_rate);
    slot.label = make_label(body.traits);
    check_motion(body, *slot.properties);
    slot.awake = body.awake;
    if (body.awake) {
      state.awake.push_back({.index = body.index, .still_ticks = body.still_ticks, .motion = body.motion});
    }
  }
  for (Slot& slot : slots) {
    state.slots.push_back(std::move(slot));
  }
}

void restore_resting(const SavedWorld& saved, const SavedCache& cache, WorldState& state) {
  std::map<std::uint32_t, SleepingIsland> islands;
  std::vector<std::uint32_t> island_of(state.slots.size(), no_body);
  for (const SavedBody& body : saved.bodies) {
    island_of[body.index] = body.island;
    if (body.island != no_body) {
      islands[body.island].bodies.push_back(body.index);
    }
  }
  const auto exists = [&](std::uint32_t index) { return index < state.slots.size() && state.slots[index].properties; };
  const auto island_between = [&](std::uint32_t first, std::uint32_t second) {
    const bool first_moves = first != no_body && state.properties_of(first).is_dynamic();
    const bool second_moves = state.properties_of(second).is_dynamic();
    refuse_unless(first_moves != second_moves || (first_moves && island_of[first] == island_of[second]),
                  "a contact or joint is between bodies that cannot have one");
    return island_of[first_moves ? first : second];
  };
  const Contact* last = nullptr;
  for (const Contact& contact : cache.contacts) {
    refuse_unless(contact.rank == 0 ? last == nullptr || last->key() < contact.key()
                                    : last != nullptr && last->key() == contact.key() && last->rank + 1 == contact.rank,
                  "its contacts are out of order");
    last = &contact;
    refuse_unless(contact.is_sound() && exists(contact.first) && exists(contact.second), "a contact is unsound");
    const std::uint32_t island = island_between(contact.first, contact.second);
    (island == no_body ? state.contacts : islands[island].contacts).push_back(contact);
  }
  for (const Joint& joint : restore_joints(saved.joints, cache.joints, state)) {
    const std::uint32_t island = island_between(joint.a, joint.b);
    (island == no_body ? state.joints : islands[island].joints).push_back(joint);
  }
  std::map<std::uint32_t, std::shared_ptr<const SleepingIsland>> sealed{{no_body, nullptr}};
  for (auto& [name, island] : islands) {
    sealed[name] = seal(std::move(island));
  }
  for (const SavedBody& body : saved.bodies) {
    if (!body.awake) {
      rest_body(state, body.index, {body.motion.position, body.motion.rotation}, sealed[body.island]);
    }
  }
}

void check_header(const WorldState& state) {
  for (const Push& push : state.pushes) {
    refuse_unless(push.index < state.slots.size() && state.slots[push.index].awake &&
                      state.properties_of(push.index).is_dynamic(),
                  "a force acts on no awake body");
    refuse_unless(state.properties_of(push.index).traits.lock_rotation != all_axes || push.spin == Vector3{},
                  "a torque turns a fixed body");
  }
  refuse_unless(std::ranges::adjacent_find(state.overlaps, std::ranges::greater_equal()) == state.overlaps.end(),
                "its overlaps are out of order");
  refuse_unless(std::ranges::all_of(state.sensor_events,
                                    [](const SensorEvent& event) { return event.kind <= SensorEvent::Kind::left; }),
                "a sensor event is of an unknown kind");
  const auto is_known = [](const ContactEvent& event) { return event.kind <= ContactEvent::Kind::ended; };
  refuse_unless(std::ranges::all_of(state.events, is_known) && std::ranges::all_of(state.partings, is_known),
                "an event is of an unknown kind");
}

}  // namespace

void SavedBody::fields(Fields& field) {
  field("index", index);
  motion.fields(field);
  traits.fields(field);
  field("shape", shape);
  field("awake", awake);
  field("still_ticks", still_ticks);
  field("island", island);
}

void save_world(const World& world, Columns& columns) {
  const WorldState& state = state_of(world);
  SavedWorld saved{.revision = physics_revision,
                   .header = static_cast<const WorldHeader&>(state),
                   .overlaps = state.overlaps,
                   .schedule = state.schedule.save(),
                   .spawns = state.spawns ? state.spawns->positions : std::vector<Vector3>()};
  SavedCache cache{state.contacts};
  saved.joints = save_joints(state, cache.joints);
  std::map<std::uint64_t, std::uint32_t> shape_with_hash;
  for (std::uint32_t index = 0; index < state.slots.size(); ++index) {
    const Slot& slot = state.slots[index];
    saved.generations.push_back(slot.generation);
    if (!slot.properties) {
      continue;
    }
    const Geometry& geometry = *slot.properties->geometry;
    const auto [shape, is_new] =
        shape_with_hash.try_emplace(geometry.hash, static_cast<std::uint32_t>(saved.shapes.size()));
    if (is_new) {
      saved.shapes.push_back(geometry.shape);
    }
    saved.bodies.push_back({.index = index,
                            .motion = state.motion_of(index),
                            .traits = slot.traits(),
                            .shape = shape->second,
                            .awake = slot.awake,
                            .still_ticks = slot.awake ? state.awake[state.awake_position(index)].still_ticks : 0,
                            .island = slot.island ? slot.island->bodies.front() : no_body});
    if (saved.bodies.back().island == index) {
      cache.contacts.insert(cache.contacts.end(), slot.island->contacts.begin(), slot.island->contacts.end());
    }
  }
  for (std::uint32_t index = state.first_free; index != no_body; index = state.slots[index].next_free) {
    saved.free_slots.push_back(index);
  }
  std::ranges::sort(cache.contacts, {}, &Contact::order);
  write_columns(columns, world_prefix, detail::FieldList(saved));
  write_columns(columns, cache_prefix, detail::FieldList(cache));
  systems_of(world).save(columns);
}

World load_world(const Columns& columns) {
  SavedWorld saved;
  read_columns(columns, world_prefix, detail::FieldList(saved));
  refuse_unless(saved.revision != 0, "it holds no world");
  SavedCache cache;
  if (saved.revision == physics_revision) {
    read_columns(columns, cache_prefix, detail::FieldList(cache));
  }
  World world;
  WorldState& state = state_of(world);
  static_cast<WorldHeader&>(state) = saved.header;
  state.overlaps = saved.overlaps;
  try {
    check_definition(state.definition);
    restore_slots(saved, state);
    restore_resting(saved, cache, state);
    check_header(state);
    state.schedule = Schedule(saved.schedule);
    for (const Vector3& spawn : saved.spawns) {
      add_spawn(state, spawn);
    }
    systems_of(world).load(columns, world);
  } catch (const DefinitionError& error) {
    refuse_snapshot(error.what());
  }
  return world;
}

std::vector<SavedBody> saved_bodies(const Columns& columns) {
  SavedWorld saved;
  read_columns(columns, world_prefix, detail::FieldList(saved));
  return std::move(saved.bodies);
}

}  // namespace pawl
