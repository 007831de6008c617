#include "mechanisms/mechanisms_tuning.hpp"
#include "scene/files.hpp"
#include "scene/mechanism_file.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

/// As in { Piston = "ram", Wheel = ["rim", "paddle"] }.
std::vector<DrivenBody> read_drives(const Entry& entry, const Scene& scene) {
  const auto* members = std::get_if<Members>(&entry.value.content);
  if (members == nullptr) {
    entry.refuse_type(R"(a table of things and bodies, as in { Piston = "ram" })");
  }
  std::vector<DrivenBody> drives;
  for (const Member& member : *members) {
    const Entry bodies{entry.key, member.value};
    const bool is_list = std::holds_alternative<List>(member.value.content);
    for (const Entry& body : is_list ? bodies.elements("a list") : std::vector{bodies}) {
      drives.push_back({member.key, body_named(body, scene)});
    }
  }
  return drives;
}

MechanismDef read_script(const Entry& entry, Scene& scene) {
  std::string text;
  convert(entry, text);
  if (entry.key == "file") {
    try {
      const std::filesystem::path path = find_file(scene.folder, text);
      // UTF-16 takes twice the bytes, and the limit itself is checked on the text.
      return script_in_file(read_file(path, "mechanism", 4 * limits::mechanism_script_bytes), path, scene.warnings);
    } catch (const InputError& error) {
      entry.refuse(error.what());
    }
  }
  // TOML drops the line end that follows the opening quotes.
  const Line first_line = entry.value.line + (text.find('\n') == std::string::npos ? 0 : 1);
  return script_within(std::move(text), scene.name, first_line, scene.warnings);
}

}  // namespace

void read_mechanism(Table& table, Scene& scene) {
  std::string name;
  MechanismMount mount;
  table.read("name", name);
  const std::optional<Entry> script = table.find("script");
  const std::optional<Entry> file = table.find("file");
  table.read("position", mount.position);
  table.read("rotation", mount.rotation);
  table.read("scale", mount.scale);
  if (const std::optional<Entry> drives = table.find("drives")) {
    mount.drives = read_drives(*drives, scene);
  }
  table.finish();
  if (script && file) {
    script->refuse("and file cannot both be given");
  }
  MechanismDef definition = read_script(script ? *script : table.entry("file"), scene);
  definition.name = name;
  definition.mount = std::move(mount);
  try {
    add_mechanism(scene.world, definition);
  } catch (const MechanismError& error) {
    if (file) {
      throw;
    }
    const std::string_view message = error.what();
    throw Mistake(error.line(), std::string(message.substr(message.find(": ", definition.file.size()) + 2)));
  }
}

}  // namespace pawl::scene
