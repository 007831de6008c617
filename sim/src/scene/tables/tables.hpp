// What the readers of a scene's tables share. Each throws Mistake, or a DefinitionError whose key is in the table.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "pawl/sim/world.hpp"
#include "scene/budget.hpp"
#include "scene/shapes.hpp"
#include "scene/table.hpp"

namespace pawl::scene {

/// The names of one kind of thing, each of which is used once.
class Names {
 public:
  /// `kind` is as in "the name of no body".
  explicit Names(std::string_view kind) : kind_(kind) {}

  void add(const std::string& name, const Entry& blamed, std::uint64_t id);
  void check_unused(const std::string& name, const Entry& blamed) const;
  /// The id of the thing that the entry names.
  [[nodiscard]] std::uint64_t find(const Entry& entry) const;

 private:
  struct Named {
    std::uint64_t id = 0;
    Line line = 1;
  };

  std::string_view kind_;
  std::map<std::string, Named> names_;
};

struct Scene {
  World world;
  MeshFiles files;
  std::filesystem::path folder;
  /// Its file, for messages.
  std::string name;
  std::vector<std::string>& warnings;
  ShapeBudget shapes{};
  Names bodies{"body"};
  Names joints{"joint"};
  Names lights{"light"};
  Names particles{"particle"};
};

inline constexpr auto materials = std::to_array<Choice<Material>>({
    {"metal", Material::metal},
    {"marble", Material::marble},
    {"glass", Material::glass},
    {"brick", Material::brick},
    {"wood", Material::wood},
    {"styrofoam", Material::styrofoam},
    {"none", Material::none},
});

/// Enters the body's name, if it has one, and blames the table's `name` if that is taken.
void name_body(Table& table, Scene& scene, BodyId body);
BodyId body_named(const Entry& entry, const Scene& scene);

/// What is done to a body once it exists. Empty if the table does not ask for it.
using BodyExtra = std::function<void(Scene&, BodyId)>;

BodyExtra read_path(Table& table);
BodyExtra read_health(Table& table);

void read_character(Table& table, Scene& scene);
void read_ragdoll(Table& table, Scene& scene);
void read_mechanism(Table& table, Scene& scene);
void read_joint(Table& table, Scene& scene);
void read_projectile(Table& table, Scene& scene);
void read_particle(Table& table, Scene& scene);
void read_rope(Table& table, Scene& scene);
void read_stick_figure(Table& table, Scene& scene);
void read_link(Table& table, Scene& scene);
void read_water(Table& table, Scene& scene);
void read_light(Table& table, Scene& scene);
void read_senses(Table& table, Scene& scene);
void read_zone(Table& table, Scene& scene);
void read_teleporter(Table& table, Scene& scene);
void read_jump_pad(Table& table, Scene& scene);
void read_trigger(Table& table, Scene& scene);
void read_event(Table& table, Scene& scene);

}  // namespace pawl::scene
