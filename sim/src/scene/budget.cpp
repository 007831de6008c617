#include "scene/budget.hpp"

#include <algorithm>
#include <bit>

#include "pawl/sim/ragdoll.hpp"
#include "scene/scene_tuning.hpp"

namespace pawl::scene {
namespace {

/// Tables of one key, and how many bodies or joints each makes.
struct Source {
  std::string_view key;
  std::size_t each = 1;
};

void check_count(Table& root, std::string_view things, std::initializer_list<Source> sources) {
  std::size_t room = limits::scene_things;
  for (const auto& [key, each] : sources) {
    const std::optional<Entry> entry = root.find(key);
    const List* list = entry ? std::get_if<List>(&entry->value.content) : nullptr;
    if (list != nullptr && list->size() > room / each) {
      Entry{key, (*list)[room / each]}.refuse("is one too many: a scene may have " +
                                              std::to_string(limits::scene_things) + ' ' + std::string(things));
    }
    room -= list != nullptr ? list->size() * each : 0;
  }
}

bool names_file(const Value& value) {
  if (const auto* parts = std::get_if<List>(&value.content)) {
    return std::ranges::any_of(*parts, names_file);
  }
  return std::ranges::count(std::get<Members>(value.content), "file", &Member::key) > 0;
}

/// The same for values that are written alike, wherever they stand.
std::string spelling_of(const Value& value) {
  std::string text;
  if (const auto* members = std::get_if<Members>(&value.content)) {
    for (const Member& member : *members) {
      text += member.key + spelling_of(member.value);
    }
  } else if (const auto* list = std::get_if<List>(&value.content)) {
    for (const Value& element : *list) {
      text += spelling_of(element);
    }
  } else if (const auto* word = std::get_if<std::string>(&value.content)) {
    text = *word;
  } else if (const auto* decimal = std::get_if<double>(&value.content)) {
    text = '.' + std::to_string(std::bit_cast<std::uint64_t>(*decimal));
  } else if (const auto* whole = std::get_if<std::int64_t>(&value.content)) {
    text = std::to_string(*whole);
  }
  return std::to_string(text.size()) + ':' + text;
}

}  // namespace

void check_counts(Table& root) {
  const std::size_t bones = humanoid().size();
  check_count(root, "bodies", {{"body"}, {"character"}, {"ragdoll", bones}});
  check_count(root, "joints", {{"ragdoll", bones - 1}, {"joint"}});
  check_count(root, "projectiles", {{"projectile"}});
  check_count(root, "events", {{"event"}});
}

void ShapeBudget::spend(const Entry& entry, const Shape& shape) {
  if (names_file(entry.value) && !seen_.insert(spelling_of(entry.value)).second) {
    return;
  }
  if (const auto* compound = std::get_if<Compound>(&shape)) {
    for (std::size_t part = 0; part < compound->parts.size(); ++part) {
      count(std::get<List>(entry.value.content)[part], compound->parts[part].shape);
    }
  } else {
    count(entry.value, shape);
  }
}

void ShapeBudget::count(const Value& table, const Shape& part) {
  const auto add = [&](std::size_t& total, std::size_t more, std::size_t most, const char* things) {
    total += more;
    if (total > most) {
      throw Mistake(table.line, "this shape takes the scene beyond " + std::to_string(most) + ' ' + things +
                                    "; shapes from files count once if they are written alike");
    }
  };
  if (const auto* mesh = std::get_if<Mesh>(&part)) {
    add(triangles_, mesh->triangles.size(), limits::scene_triangles, "triangles");
  } else if (const auto* field = std::get_if<HeightField>(&part); field != nullptr && field->columns != 0) {
    const std::size_t cells = (field->heights.size() / field->columns - 1) * (field->columns - 1);
    add(triangles_, 2 * cells, limits::scene_triangles, "triangles");
  } else if (const auto* hull = std::get_if<Hull>(&part)) {
    add(hull_points_, hull->points.size(), limits::scene_hull_points, "hull points");
  }
}

}  // namespace pawl::scene
