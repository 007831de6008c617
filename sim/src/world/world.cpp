// World as a whole. body_access.cpp has what concerns one body.
#include "pawl/sim/world.hpp"

#include <algorithm>

#include "joints/present_joints.hpp"
#include "pawl/sim/frame.hpp"
#include "systems/phases.hpp"
#include "world/parts.hpp"
#include "world/snapshot.hpp"
#include "world/sounds.hpp"

namespace pawl {
namespace {

/// Visits each body's id, properties and centre's pose, in order.
template <class Visit>
void for_each_body(const WorldState& state, const Visit& visit) {
  auto awake = state.awake.begin();
  for (std::uint32_t index = 0; index < state.slots.size(); ++index) {
    const Slot& slot = state.slots[index];
    if (slot.awake) {
      const Motion& motion = (awake++)->motion;
      visit(BodyId{index, slot.generation}, *slot.properties, Pose{motion.position, motion.rotation});
    } else if (slot.properties) {
      visit(BodyId{index, slot.generation}, *slot.properties, slot.rest);
    }
  }
}

void apply_actions(World& world) {
  while (const auto action = state_of(world).schedule.take_due(world.tick())) {
    perform(world, *action);
  }
}

}  // namespace

WorldState& state_of(World& world) { return WorldAccess::parts(world).state; }
const WorldState& state_of(const World& world) { return WorldAccess::parts(world).state; }
Systems& systems_of(World& world) { return WorldAccess::parts(world).systems; }
const Systems& systems_of(const World& world) { return WorldAccess::parts(world).systems; }

World::World(const WorldDef& definition) : parts_(std::make_unique<Parts>()) {
  check_definition(definition);
  parts_->state.definition = definition;
}

World::World(const World& other) { *this = other; }
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (!parts_) {
    parts_ = std::make_unique<Parts>();
  }
  if (this != &other) {
    parts_->state = other.parts_->state;
    parts_->systems = other.parts_->systems;
  }
  return *this;
}

void World::step(const Execution& execution) {
  enter_phase(execution, "systems");
  apply_actions(*this);
  move_platforms(*this);
  drive_mechanisms(*this);
  steer_characters(*this);
  Step(*this, parts_->workspace, execution).run();
  enter_phase(execution, "systems");
  settle_characters(*this);
  report_crushing(*this);
  use_teleporters(*this);
  use_jump_pads(*this);
  move_particles(*this);
  fly_projectiles(*this);
  break_bodies(*this);
  update_water(*this);
  fire_triggers(*this);
}

const WorldDef& World::definition() const { return parts_->state.definition; }

TickNumber World::tick() const { return parts_->state.tick; }

Random& World::random() { return parts_->state.random; }

std::vector<BodyId> World::bodies() const {
  std::vector<BodyId> all;
  for_each_body(parts_->state,
                [&](BodyId body, const Properties& /*properties*/, const Pose& /*pose*/) { all.push_back(body); });
  return all;
}

std::vector<BodyId> World::bodies_in(const Bounds& region) const {
  const WorldState& state = parts_->state;
  std::vector<BodyId> found;
  const auto consider = [&](std::uint32_t index, const Pose& pose) {
    const Properties& properties = state.properties_of(index);
    if (overlap(grown({pose.position, pose.position}, properties.reach), region) &&
        overlap(bounds_at(properties, pose), region)) {
      found.push_back(state.id_of(index));
    }
  };
  std::vector<std::uint32_t> resting;
  state.resting.query(grid_box_of(region), resting);
  for (const std::uint32_t index : resting) {
    consider(index, state.slots[index].rest);
  }
  for (const AwakeBody& body : state.awake) {
    consider(body.index, {body.motion.position, body.motion.rotation});
  }
  std::ranges::sort(found);
  return found;
}

std::optional<BodyId> World::find(std::string_view name) const {
  const WorldState& state = parts_->state;
  for (std::uint32_t index = 0; index < state.slots.size(); ++index) {
    if (const Slot& slot = state.slots[index]; slot.properties && slot.name() == name) {
      return state.id_of(index);
    }
  }
  return std::nullopt;
}

std::span<const ContactEvent> World::contact_events() const { return parts_->state.events; }

std::span<const SensorEvent> World::sensor_events() const { return parts_->state.sensor_events; }

std::vector<BodyId> World::sensed_by(BodyId sensor) const {
  std::vector<BodyId> inside;
  for (const Overlap& overlap : std::ranges::equal_range(parts_->state.overlaps, sensor, {}, &Overlap::sensor)) {
    if (contains(overlap.body)) {
      inside.push_back(overlap.body);
    }
  }
  return inside;
}

std::span<const BodyId> World::lost_bodies() const { return parts_->state.lost; }

void World::schedule(const Action& action) { parts_->state.schedule.add(action); }

void World::add_spawn(const Vector3& position) { pawl::add_spawn(parts_->state, position); }

std::span<const Vector3> World::spawns() const {
  return parts_->state.spawns ? parts_->state.spawns->positions : std::span<const Vector3>();
}

Hash World::hash() const { return Hash{hash_words({parts_->state.hash(), parts_->systems.hash()})}; }

Bytes World::save() const {
  Columns columns;
  save_world(*this, columns);
  return encode(columns);
}

World World::load(ByteView snapshot) { return load_world(decode(snapshot)); }

std::vector<Marker> World::markers() const {
  std::vector<Marker> markers;
  parts_->systems.mark(*this, markers);
  return markers;
}

void World::present(Frame& frame) const {
  frame.tick = tick();
  frame.tick_rate = definition().tick_rate;
  frame.items.clear();
  frame.players.clear();
  frame.text.clear();
  frame.lights.clear();
  frame.waters.clear();
  frame.effects.clear();
  frame.diagram.reset();
  frame.zones.clear();
  frame.sight_cones.clear();
  frame.daylight = 1;
  for_each_body(parts_->state, [&](BodyId body, const Properties& properties, const Pose& pose) {
    const Traits& traits = properties.traits;
    frame.items.push_back({.id = item_of(body),
                           .name = parts_->state.slots[body.index].name(),
                           .look = {.shape = properties.geometry->shape, .material = traits.material},
                           .pose = origin_pose(properties, pose),
                           .scenery = traits.type == BodyType::immovable});
  });
  present_joints(parts_->state, frame);
  parts_->systems.present(*this, frame);
  present_sounds(*this, frame);
}

}  // namespace pawl
