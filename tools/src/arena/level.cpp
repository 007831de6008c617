#include "arena/level.hpp"

#include <algorithm>
#include <array>

#include "pawl/sim/character.hpp"
#include "pawl/sim/fields.hpp"
#include "pawl/sim/joint.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

constexpr std::string_view mark_prefix = "arena.";
/// In the order of Pickup::Kind.
constexpr std::array<std::string_view, 7> pickup_words{"rifle", "shotgun", "grenades", "ammunition",
                                                       "life",  "armour",  "key"};

std::vector<Vector3> points_of(const World& world, BodyId body) {
  const Pose pose = world.pose(body);
  const auto* compound = std::get_if<Compound>(&world.shape(body));
  if (compound == nullptr) {
    return {pose.position};
  }
  std::vector<Vector3> points;
  for (const Part& part : compound->parts) {
    points.push_back(transform(pose, part.position));
  }
  return points;
}

void read_mark(const World& world, const Mark& mark, Level& level) {
  if (const auto word = std::ranges::find(pickup_words, mark.word); word != pickup_words.end()) {
    for (const Vector3& point : mark.points) {
      level.pickups.push_back({static_cast<Pickup::Kind>(word - pickup_words.begin()), point});
    }
  } else if (mark.word == "bounds") {
    const Bounds box = bounds_of(world.shape(mark.body));
    const Vector3 origin = world.pose(mark.body).position;
    level.bounded = true;
    level.bounds = {origin + box.min, origin + box.max};
  } else if (mark.word != "guard" && mark.word != "boss" && level.mistake.empty()) {
    level.mistake = world.name(mark.body);
  }
}

void note_restorable(const World& world, BodyId body, Level& level) {
  if (is_character(world, body) || world.type(body) == BodyType::kinematic || !joints_of(world, body).empty()) {
    return;
  }
  if (const std::optional<HealthDef> health = health_definition(world, body)) {
    level.breakables.push_back({body, world.definition(body), *health});
  } else if (world.type(body) == BodyType::dynamic) {
    level.props.push_back({body, world.pose(body)});
  }
}

void put_back(World& world, BodyId body, const Pose& pose) {
  if (world.pose(body) != pose) {
    world.set_pose(body, pose);
    world.set_velocity(body, {});
    world.set_angular_velocity(body, {});
  }
}

void restore_things(World& world, Level& level) {
  if (level.temperature) {
    set_temperature(world, *level.temperature);
  }
  for (const Prop& prop : level.props) {
    if (world.contains(prop.body)) {
      put_back(world, prop.body, prop.pose);
    }
  }
  for (Breakable& breakable : level.breakables) {
    if (world.contains(breakable.body)) {
      put_back(world, breakable.body, {breakable.definition.position, breakable.definition.rotation});
    } else {
      breakable.body = world.add(breakable.definition);
    }
    set_health(world, breakable.body, breakable.health);
  }
}

}  // namespace

void Pickup::fields(Fields& field) {
  field("kind", kind);
  field("position", position);
  field("back_at", back_at);
}

void Prop::fields(Fields& field) {
  field("body", body);
  field("pose", pose);
}

void Breakable::fields(Fields& field) {
  field("body", body);
  field("name", definition.name);
  field("type", definition.type);
  field("shape", definition.shape);
  field("position", definition.position);
  field("rotation", definition.rotation);
  field("velocity", definition.velocity);
  field("angular_velocity", definition.angular_velocity);
  field("material", definition.material);
  field("density", definition.density);
  field("mass", definition.mass);
  field("centre_of_mass", definition.centre_of_mass);
  field("friction", definition.friction);
  field("restitution", definition.restitution);
  field("linear_damping", definition.linear_damping);
  field("angular_damping", definition.angular_damping);
  field("rolling_resistance", definition.rolling_resistance);
  field("surface_velocity", definition.surface_velocity);
  field("gravity_scale", definition.gravity_scale);
  field("lock_position", definition.lock_position);
  field("lock_rotation", definition.lock_rotation);
  field("layers", definition.layers);
  field("mask", definition.mask);
  field("sensor", definition.sensor);
  field("one_way", definition.one_way);
  field("user_id", definition.user_id);
  field("health", health);
}

void Door::fields(Fields& field) {
  field("body", body);
  field("moving", moving);
}

void Level::fields(Fields& field) {
  field("pickups", pickups);
  field("doors", doors);
  field("props", props);
  field("breakables", breakables);
  field("temperature", temperature);
  field("bounded", bounded);
  field("min", bounds.min);
  field("max", bounds.max);
  field("mistake", mistake);
}

bool is_named(std::string_view name, std::string_view word) {
  return name.starts_with(word) && (name.size() == word.size() || name[word.size()] == '.');
}

std::vector<Mark> marks_in(const World& world) {
  std::vector<Mark> marks;
  for (const BodyId body : world.bodies()) {
    if (const std::string_view name = world.name(body); name.starts_with(mark_prefix)) {
      const std::string_view rest = name.substr(mark_prefix.size());
      marks.push_back({body, std::string(rest.substr(0, rest.find('.'))), points_of(world, body)});
    }
  }
  return marks;
}

Level survey(const World& world, const std::vector<Mark>& marks) {
  Level level;
  for (const Mark& mark : marks) {
    read_mark(world, mark, level);
  }
  for (const BodyId body : world.bodies()) {
    const std::string& name = world.name(body);
    if (world.type(body) == BodyType::kinematic && (is_named(name, "door") || is_named(name, "elevator"))) {
      level.doors.push_back({body});
    } else if (!marks.empty() && !name.starts_with(mark_prefix)) {
      note_restorable(world, body, level);
    }
  }
  if (const std::vector<WaterId> pools = waters(world); !marks.empty() && !pools.empty()) {
    level.temperature = water_definition(world, pools.front()).temperature;
  }
  return level;
}

void restore(World& world, Level& level) {
  for (Pickup& pickup : level.pickups) {
    pickup.back_at = 0;
  }
  try {
    restore_things(world, level);
  } catch (const DefinitionError&) {
    // Only a forged snapshot holds a definition that the world refuses. The match goes on without restoring.
    level.props.clear();
    level.breakables.clear();
  }
}

}  // namespace pawl::arena
