// Two states, body by body and then field by field.
#include "pawl/sim/difference.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "match/body_differences.hpp"
#include "match/column_difference.hpp"
#include "pawl/sim/simulation.hpp"
#include "world/access.hpp"
#include "world/snapshot.hpp"

namespace pawl {
namespace {

/// A body or a marker.
struct Subject {
  /// What pairs it with its counterpart: a body's index, or a marker's name and how many had that name before it.
  std::tuple<std::string, std::uint32_t> key{};
  std::string label{};
  Motion motion{};
  bool awake = false;
  /// Both null for a marker.
  const Traits* traits = nullptr;
  const Shape* shape = nullptr;
  /// In a world, where like bodies share their traits, and each keeps its name and user id apart.
  const Slot* slot = nullptr;

  [[nodiscard]] Traits whole_traits() const { return slot != nullptr ? slot->traits() : *traits; }
};

struct SubjectDefinition {
  Traits traits;
  Shape shape;

  void fields(Fields& field) {
    traits.fields(field);
    field("shape", shape);
  }
};

struct RankedDifference {
  Difference difference;
  /// A measure of how far the motions are apart. It is the greatest for what comes before motion.
  Fixed weight = Fixed::max();
};

Subject body_subject(std::uint32_t index, const std::string& name, const Motion& motion, bool awake,
                     const Traits& traits, const Shape& shape) {
  return {{"", index}, name.empty() ? "#" + std::to_string(index) : name, motion, awake, &traits, &shape};
}

void add_markers(std::vector<Subject>& subjects, const World& world) {
  std::map<std::string, std::uint32_t> seen;
  for (const Marker& marker : world.markers()) {
    subjects.push_back({{"=" + marker.name, seen[marker.name]++},
                        marker.name,
                        {marker.pose.position, marker.pose.rotation, marker.velocity, marker.angular_velocity},
                        marker.awake});
  }
  std::ranges::sort(subjects, {}, &Subject::key);
}

std::vector<Subject> subjects_of(const World& world) {
  const WorldState& state = state_of(world);
  std::vector<Subject> subjects;
  for (const BodyId body : world.bodies()) {
    const Slot& slot = state.slots[body.index];
    subjects.push_back(body_subject(body.index, slot.name(), state.motion_of(body.index), world.is_awake(body),
                                    slot.properties->traits, slot.properties->geometry->shape));
    subjects.back().slot = &slot;
  }
  add_markers(subjects, world);
  return subjects;
}

/// A snapshot's bodies, unchecked, so that even one that would not load can be compared.
struct SavedSubjects {
  std::vector<SavedBody> bodies{};
  std::vector<Shape> shapes{};
  std::vector<Subject> subjects{};

  explicit SavedSubjects(const Columns& columns) : bodies(saved_bodies(columns)) {
    read_columns(columns, "world", detail::FieldList(*this));
    for (const SavedBody& body : bodies) {
      if (body.shape >= shapes.size()) {
        refuse_snapshot("a body has no shape");
      }
      subjects.push_back(
          body_subject(body.index, body.traits.name, body.motion, body.awake, body.traits, shapes[body.shape]));
    }
  }

  void fields(Fields& field) { field("shapes", shapes); }
};

void add_unit(Difference& difference) {
  const std::string_view field = difference.field;
  constexpr auto units = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"position.", "m"},
      {"velocity.", "m/s"},
      {"angular_velocity.", "rad/s"},
      {"surface_velocity.", "m/s"},
      {"shape.size.", "m"},
      {"shape.radius", "m"},
      {"mass", "kg"},
      {"density", "kg/m^3"},
  });
  const auto found = std::ranges::find_if(units, [&](const auto& unit) { return field.starts_with(unit.first); });
  for (std::string* value : {&difference.first_value, &difference.second_value}) {
    if (found != units.end() && *value != absent_value) {
      value->insert(std::min(value->find(' '), value->size()), " " + std::string(found->second));
    }
  }
}

bool are_defined_alike(const Subject& first, const Subject& second) {
  if (first.slot == nullptr || second.slot == nullptr) {
    return pack(first.whole_traits()) == pack(second.whole_traits()) && *first.shape == *second.shape;
  }
  const auto hashes = [](const Slot& slot) {
    return std::pair(slot.properties->hash, slot.label ? slot.label->hash : 0);
  };
  return hashes(*first.slot) == hashes(*second.slot);
}

std::optional<Difference> definition_difference(const Subject& first, const Subject& second) {
  if (first.traits == nullptr || are_defined_alike(first, second)) {
    return std::nullopt;
  }
  Columns a;
  Columns b;
  write_columns(a, "", detail::FieldList(SubjectDefinition{first.whole_traits(), *first.shape}));
  write_columns(b, "", detail::FieldList(SubjectDefinition{second.whole_traits(), *second.shape}));
  // Another name or kind of shape explains the rest. The last prefix takes in every field.
  for (const char* prefix : {".name", ".shape.kind", "."}) {
    // What only one side gives is shown by its value, against "absent".
    const auto is_wanted = [&](std::string_view name) {
      return name.starts_with(prefix) && !name.ends_with(".present");
    };
    if (auto found = column_difference(a, b, is_wanted)) {
      found->field.erase(0, 1);
      if (const std::size_t optional = found->field.find(".value"); optional != std::string::npos) {
        found->field.erase(optional, std::string_view(".value").size());
      }
      return found;
    }
  }
  return std::nullopt;
}

/// The component that differs most, in the first quantity that differs at all.
std::optional<RankedDifference> motion_difference(const Subject& first, const Subject& second) {
  using Components = std::array<Fixed, 4>;
  const auto quantities = [](const Motion& motion) {
    const auto of = [](const Vector3& vector) { return Components{vector.x, vector.y, vector.z, 0}; };
    const Quaternion& turn = motion.rotation;
    return std::array{of(motion.position), of(motion.velocity), Components{turn.x, turn.y, turn.z, turn.w},
                      of(motion.angular_velocity)};
  };
  constexpr std::array names{"position.", "velocity.", "rotation.", "angular_velocity."};
  const auto a = quantities(first.motion);
  const auto b = quantities(second.motion);
  std::optional<RankedDifference> found;
  for (std::size_t quantity = 0; quantity < names.size(); ++quantity) {
    const auto gap = [&](std::size_t axis) { return abs(a[quantity][axis] - b[quantity][axis]); };
    const auto axis = std::ranges::max(std::array<std::size_t, 4>{0, 1, 2, 3}, {}, gap);
    if (!found && gap(axis) != 0) {
      found = RankedDifference{
          fixed_difference(std::string(names[quantity]) + "xyzw"[axis], a[quantity][axis], b[quantity][axis]), 0};
    }
    // Metres and metres a second. Spin is left out, because the least knock spins a small body fast.
    if (found && quantity < 2) {
      found->weight += gap(axis);
    }
  }
  if (!found && first.awake != second.awake) {
    found = RankedDifference{{{}, "awake", first.awake ? "yes" : "no", second.awake ? "yes" : "no"}, 0};
  }
  return found;
}

std::vector<Difference> subject_differences(const std::vector<Subject>& first, const std::vector<Subject>& second) {
  std::vector<RankedDifference> found;
  for (auto a = first.begin(), b = second.begin(); a != first.end() || b != second.end();) {
    if (b == second.end() || (a != first.end() && a->key < b->key)) {
      found.push_back({{(a++)->label, "existence", "present", absent_value}});
    } else if (a == first.end() || b->key < a->key) {
      found.push_back({{(b++)->label, "existence", absent_value, "present"}});
    } else {
      const std::optional<Difference> defined = definition_difference(*a, *b);
      if (auto ranked = defined ? RankedDifference{*defined} : motion_difference(*a, *b)) {
        ranked->difference.body = a->label;
        // A marker may be a mechanism's anchor, which is in its script's own unit.
        if (a->traits != nullptr) {
          add_unit(ranked->difference);
        }
        found.push_back(std::move(*ranked));
      }
      ++a;
      ++b;
    }
  }
  std::vector<std::pair<Fixed, std::size_t>> order(found.size());
  for (std::size_t place = 0; place < found.size(); ++place) {
    order[place] = {-found[place].weight, place};
  }
  std::ranges::sort(order);
  std::vector<Difference> differences(found.size());
  std::ranges::transform(order, differences.begin(), [&](const auto& entry) { return found[entry.second].difference; });
  return differences;
}

std::optional<Difference> other_difference(const Columns& first, const Columns& second) {
  // From causes to effects: the solver's caches follow from the rest. The last prefix takes in every column.
  constexpr std::string_view revision = "world.physics_revision";
  for (const char* prefix : {"rules.", "match.", "game.", "world.", ""}) {
    const auto is_wanted = [&](std::string_view name) {
      return name.starts_with(prefix) && !name.starts_with("cache.") && name != revision;
    };
    if (auto found = column_difference(first, second, is_wanted)) {
      return found;
    }
  }
  auto found = column_difference(first, second, [&](std::string_view name) { return name == revision; });
  return found ? found : column_difference(first, second, [](std::string_view /*name*/) { return true; });
}

}  // namespace

std::string to_string(const Difference& difference) {
  return difference.field + (difference.body.empty() ? "" : " of '" + difference.body + "'") + ": " +
         difference.first_value + " against " + difference.second_value;
}

std::vector<Difference> body_differences(const World& first, const World& second) {
  return subject_differences(subjects_of(first), subjects_of(second));
}

std::optional<Difference> first_difference(ByteView first_snapshot, ByteView second_snapshot) {
  const Columns first = decode(first_snapshot);
  const Columns second = decode(second_snapshot);
  if (first == second) {
    return std::nullopt;
  }
  std::vector<Difference> bodies = subject_differences(SavedSubjects(first).subjects, SavedSubjects(second).subjects);
  if (bodies.empty()) {
    try {
      bodies = body_differences(load_world(first), load_world(second));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): only markers need a world; columns still compare.
    }
  }
  return bodies.empty() ? other_difference(first, second) : bodies.front();
}

}  // namespace pawl
