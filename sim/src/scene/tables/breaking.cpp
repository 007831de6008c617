// The keys of a [[body]] that can break.
#include "breaking/definitions.hpp"
#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

void read_keys(Table& table, ShatterDef& shatter) {
  table.read("count", shatter.count);
  table.read("lifetime", shatter.lifetime);
  table.read("damage", shatter.damage);
}

void read_keys(Table& table, ExplosiveDef& explosion) {
  table.read("radius", explosion.radius);
  table.read("damage", explosion.damage);
  table.read("push", explosion.push);
  table.read("fuse", explosion.fuse);
}

/// `true` stands for the defaults.
template <class Definition>
std::optional<Definition> read_ending(const std::optional<Entry>& entry) {
  if (!entry) {
    return std::nullopt;
  }
  Definition definition;
  if (const bool* wanted = std::get_if<bool>(&entry->value.content)) {
    return *wanted ? std::optional(definition) : std::nullopt;
  }
  Table table(*entry, "true, false or a table");
  read_keys(table, definition);
  table.finish();
  // The body's shape may have a radius too, so the line is looked for in this table alone.
  try {
    check_definition(definition);
  } catch (const DefinitionError& error) {
    throw Mistake(line_of_key(entry->value, error.key()), std::string(entry->key) + "." + error.what());
  }
  return definition;
}

}  // namespace

BodyExtra read_health(Table& table) {
  HealthDef definition;
  const bool breakable = table.find("health").has_value();
  table.read("health", definition.health);
  table.read("safe_speed", definition.safe_speed);
  table.read("max_load", definition.max_load);
  definition.shatter = read_ending<ShatterDef>(table.find("shatter"));
  definition.explosion = read_ending<ExplosiveDef>(table.find("explosion"));
  if (breakable) {
    return [definition](Scene& scene, BodyId body) { set_health(scene.world, body, definition); };
  }
  // Refused only once the table is finished, so that a misspelt `health` is reported as that.
  for (const std::string_view key : {"safe_speed", "max_load", "shatter", "explosion"}) {
    if (const std::optional<Entry> found = table.find(key)) {
      return [entry = *found](Scene& /*scene*/, BodyId /*body*/) {
        entry.refuse("is only for a body that can break; give it a 'health'");
      };
    }
  }
  return {};
}

}  // namespace pawl::scene
