// A scene's tables in order, and those of the world and its bodies. A new one is a row in `list_readers`.
#include "scene/world_builder.hpp"

#include <utility>

#include "joints/joint_batch.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

constexpr auto body_types = std::to_array<Choice<BodyType>>({
    {"dynamic", BodyType::dynamic},
    {"static", BodyType::immovable},
    {"kinematic", BodyType::kinematic},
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
  scene.shapes.spend(table.entry("shape"), body.shape);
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
  table.read("surface_velocity", body.surface_velocity);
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
  return body;
}

void read_body(Table& table, Scene& scene) {
  const BodyDef body = read_definition(table, scene);
  const std::array extras{read_path(table), read_health(table)};
  table.finish();
  BodyId id;
  try {
    id = scene.world.add(body);
  } catch (const DefinitionError& error) {
    blame_shape(table.entry("shape"), error, scene.files);
    throw;
  }
  name_body(table, scene, id);
  for (const BodyExtra& extra : extras) {
    if (extra) {
      extra(scene, id);
    }
  }
}

void read_spawn(Table& table, Scene& scene) {
  const auto position = table.require<Vector3>("position");
  table.finish();
  scene.world.add_spawn(position);
}

/// In the order of reading, whatever the order in the file: a table may name what an earlier row adds.
constexpr auto list_readers = std::to_array<Choice<void (*)(Table&, Scene&)>>({
    {"body", read_body},
    {"character", read_character},
    {"ragdoll", read_ragdoll},
    {"mechanism", read_mechanism},
    {"joint", read_joint},
    {"projectile", read_projectile},
    {"particle", read_particle},
    {"rope", read_rope},
    {"stick_figure", read_stick_figure},
    {"link", read_link},
    {"water", read_water},
    {"light", read_light},
    {"zone", read_zone},
    {"teleporter", read_teleporter},
    {"jump_pad", read_jump_pad},
    {"trigger", read_trigger},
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

World build_world(const Value& document, std::string_view name, std::vector<std::string>& warnings) {
  // More likely a failed save than a wish for nothing.
  if (std::get<Members>(document.content).empty()) {
    throw Mistake(document.line, "the scene is empty; add a [[body]], or [world] for a world with nothing in it");
  }

  // A misspelt [[body]] is reported as that, before an event misses its bodies.
  Table root({"the scene", document});
  const std::optional<Entry> world = root.find("world");
  const std::optional<Entry> senses = root.find("senses");
  for (const auto& reader : list_readers) {
    root.find(reader.word);
  }
  root.finish();
  check_counts(root);

  const std::filesystem::path folder = std::filesystem::path(name).parent_path();
  Scene scene{.world = world ? read_table(*world, read_world) : World(),
              .files = MeshFiles(folder),
              .folder = folder,
              .name = std::string(name),
              .warnings = warnings};
  if (senses) {
    read_table(*senses, [&](Table& table) { read_senses(table, scene); });
  }
  for (const auto& reader : list_readers) {
    for (const Entry& entry : root.list(reader.word)) {
      read_table(entry, [&](Table& table) { reader.meaning(table, scene); });
    }
    if (reader.meaning == read_joint) {
      sort_joints(scene.world);
    }
  }
  return std::move(scene.world);
}

}  // namespace pawl::scene
