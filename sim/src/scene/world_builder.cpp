// The tables of a scene. A new one is a function here and a row in `list_readers`.
#include "scene/world_builder.hpp"

#include <map>
#include <utility>

#include "scene/shapes.hpp"
#include "scene/table.hpp"

namespace pawl::scene {
namespace {

/// In seconds. Times the highest tick rate, it fits in a Fixed.
constexpr int latest_event = 1'000'000;

struct NamedBody {
  BodyId id{};
  Line line = 1;
};

struct Scene {
  World world;
  MeshFiles files;
  /// World::find looks at every body.
  std::map<std::string, NamedBody> names{};
};

constexpr auto body_types = std::to_array<Choice<BodyType>>({
    {"dynamic", BodyType::dynamic},
    {"static", BodyType::immovable},
    {"kinematic", BodyType::kinematic},
});

constexpr auto materials = std::to_array<Choice<Material>>({
    {"metal", Material::metal},
    {"marble", Material::marble},
    {"glass", Material::glass},
    {"brick", Material::brick},
    {"wood", Material::wood},
    {"styrofoam", Material::styrofoam},
    {"none", Material::none},
});

World read_world(Table& table) {
  WorldDef world;
  table.read("gravity", world.gravity);
  table.read("tick_rate", world.tick_rate);
  table.read("sleep", world.sleep);
  table.finish();
  return World(world);
}

BodyDef read_definition(Table& table, Scene& scene) {
  BodyDef body;
  table.read("name", body.name);
  table.read("type", body.type, body_types);
  body.shape = read_shape(table.entry("shape"), scene.files);
  table.read("position", body.position);
  table.read("rotation", body.rotation);
  table.read("velocity", body.velocity);
  table.read("angular_velocity", body.angular_velocity);
  table.read("material", body.material, materials);
  table.read("density", body.density);
  table.read("mass", body.mass);
  table.read("centre_of_mass", body.centre_of_mass);
  table.read("friction", body.friction);
  table.read("restitution", body.restitution);
  table.read("linear_damping", body.linear_damping);
  table.read("angular_damping", body.angular_damping);
  table.read("rolling_resistance", body.rolling_resistance);
  table.read("gravity_scale", body.gravity_scale);
  table.read("lock_position", body.lock_position);
  table.read("lock_rotation", body.lock_rotation);
  for (const auto& [key, bits] : {std::pair{"layers", &body.layers}, {"mask", &body.mask}}) {
    if (const std::optional<Entry> found = table.find(key)) {
      *bits = layers_of(*found);
    }
  }
  table.read("sensor", body.sensor);
  table.read("one_way", body.one_way);
  table.read("user_id", body.user_id);
  table.finish();
  return body;
}

void read_body(Table& table, Scene& scene) {
  const BodyDef body = read_definition(table, scene);
  BodyId id;
  try {
    id = scene.world.add(body);
  } catch (const DefinitionError& error) {
    blame_shape(table.entry("shape"), error, scene.files);
    throw;
  }
  if (!body.name.empty()) {
    const Entry name = table.entry("name");
    if (const auto [other, is_new] = scene.names.try_emplace(body.name, NamedBody{id, name.value.line}); !is_new) {
      name.refuse(in_quotes(body.name) + " is already used on line " + std::to_string(other->second.line));
    }
  }
}

void read_spawn(Table& table, Scene& scene) {
  const auto position = table.require<Vector3>("position");
  table.finish();
  scene.world.add_spawn(position);
}

BodyId body_named(const Entry& entry, const Scene& scene) {
  std::string name;
  convert(entry, name);
  if (const auto found = scene.names.find(name); found != scene.names.end()) {
    return found->second.id;
  }
  std::vector<std::string_view> names;
  names.reserve(scene.names.size());
  for (const auto& [known, body] : scene.names) {
    names.push_back(known);
  }
  entry.refuse(in_quotes(name) + " is the name of no body" + suggestion(name, names));
}

Action read_remove(Table& table, const Scene& scene) {
  return {.kind = Action::Kind::remove, .body = body_named(table.entry("body"), scene)};
}

Action read_impulse(Table& table, const Scene& scene) {
  const Entry body = table.entry("body");
  Action action{.kind = Action::Kind::impulse, .body = body_named(body, scene)};
  if (scene.world.type(action.body) != BodyType::dynamic) {
    body.refuse(in_quotes(scene.world.name(action.body)) + " is not dynamic, so an impulse cannot move it");
  }
  action.impulse = table.require<ScaledVector3>("impulse");
  table.read("point", action.point);
  return action;
}

constexpr auto actions = std::to_array<Choice<Action (*)(Table&, const Scene&)>>({
    {"remove", read_remove},
    {"impulse", read_impulse},
});

void read_event(Table& table, Scene& scene) {
  const auto seconds = table.require<Fixed>("at");
  if (seconds < 0 || seconds > latest_event) {
    table.entry("at").refuse("must be from 0 to " + std::to_string(latest_event) + " seconds");
  }
  Action action = choose(table.entry("action"), actions)(table, scene);
  table.finish();
  action.tick = static_cast<TickNumber>(round(seconds * scene.world.definition().tick_rate));
  scene.world.schedule(action);
}

/// In the order of reading, whatever the order in the file: a table may name what an earlier row adds.
constexpr auto list_readers = std::to_array<Choice<void (*)(Table&, Scene&)>>({
    {"body", read_body},
    {"spawn", read_spawn},
    {"event", read_event},
});

/// The world checks the physical ranges and names the key, whose line is found here.
template <class Read>
auto read_table(const Entry& entry, const Read& read) {
  try {
    Table table(entry);
    return read(table);
  } catch (const Mistake&) {
    throw;
  } catch (const DefinitionError& error) {
    throw Mistake(line_of_key(entry.value, error.key()), error.what());
  } catch (const InputError& error) {
    throw Mistake(entry.value.line, error.what());
  }
}

}  // namespace

World build_world(const Value& document, const std::filesystem::path& folder) {
  // More likely a failed save than a wish for nothing.
  if (std::get<Members>(document.content).empty()) {
    throw Mistake(document.line, "the scene is empty; add a [[body]], or [world] for a world with nothing in it");
  }

  // A misspelt [[body]] is reported as that, before an event misses its bodies.
  Table root({"the scene", document});
  const std::optional<Entry> world = root.find("world");
  for (const auto& reader : list_readers) {
    root.find(reader.word);
  }
  root.finish();

  Scene scene{.world = world ? read_table(*world, read_world) : World(), .files = MeshFiles(folder)};
  for (const auto& reader : list_readers) {
    for (const Entry& entry : root.list(reader.word)) {
      read_table(entry, [&](Table& table) { reader.meaning(table, scene); });
    }
  }
  return std::move(scene.world);
}

}  // namespace pawl::scene
