#include "pawl/sim/frame.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {

void Names::add(const std::string& name, const Entry& blamed, std::uint64_t id) {
  check_unused(name, blamed);
  names_.emplace(name, Named{id, blamed.value.line});
}

void Names::check_unused(const std::string& name, const Entry& blamed) const {
  if (const auto other = names_.find(name); other != names_.end()) {
    blamed.refuse(in_quotes(name) + " is already used on line " + std::to_string(other->second.line));
  }
}

std::uint64_t Names::find(const Entry& entry) const {
  std::string name;
  convert(entry, name);
  if (const auto found = names_.find(name); found != names_.end()) {
    return found->second.id;
  }
  std::vector<std::string_view> known;
  known.reserve(names_.size());
  for (const auto& named : names_) {
    known.push_back(named.first);
  }
  entry.refuse(in_quotes(name) + " is the name of no " + std::string(kind_) + suggestion(name, known));
}

void name_body(Table& table, Scene& scene, BodyId body) {
  if (const std::string& name = scene.world.name(body); !name.empty()) {
    scene.bodies.add(name, table.entry("name"), static_cast<std::uint64_t>(item_of(body)));
  }
}

BodyId body_named(const Entry& entry, const Scene& scene) {
  const std::uint64_t id = scene.bodies.find(entry);
  return {.index = static_cast<std::uint32_t>(id >> 32), .generation = static_cast<std::uint32_t>(id)};
}

}  // namespace pawl::scene
