#include <algorithm>
#include <string_view>

#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {
namespace {

struct Maker {
  /// The prefix of its columns.
  std::string_view name;
  std::unique_ptr<System> (*make)();
};

/// In the order of SystemKind.
constexpr std::array<Maker, system_count> makers{{
    {"projectiles", make_projectiles},
    {"particles", make_particles},
    {"mechanisms", make_mechanisms},
    {"water", make_water},
    {"platforms", make_platforms},
    {"lights", make_lights},
    {"triggers", make_triggers},
    {"teleporters", make_teleporters},
    {"jump_pads", make_jump_pads},
    {"characters", make_characters},
    {"breaking", make_breaking},
    {"senses", make_senses},
}};

constexpr std::string_view list_prefix = "systems";

struct SavedList {
  std::vector<std::string> names{};

  void fields(Fields& field) { field("names", names); }
};

}  // namespace

Systems& Systems::operator=(const Systems& other) {
  for (std::size_t kind = 0; kind < system_count && this != &other; ++kind) {
    if (other.systems_[kind]) {
      other.systems_[kind]->copy_to(systems_[kind]);
    } else {
      systems_[kind].reset();
    }
  }
  return *this;
}

std::uint64_t Systems::hash() const {
  std::uint64_t hash = 0;
  for (std::size_t kind = 0; kind < system_count; ++kind) {
    hash = systems_[kind] ? hash_words({hash, kind, systems_[kind]->hash()}) : hash;
  }
  return hash;
}

void Systems::save(Columns& columns) const {
  SavedList list;
  for (std::size_t kind = 0; kind < system_count; ++kind) {
    if (systems_[kind]) {
      systems_[kind]->save(columns, list.names.emplace_back(makers[kind].name));
    }
  }
  write_columns(columns, list_prefix, detail::FieldList(list));
}

void Systems::load(const Columns& columns, const World& world) {
  SavedList list;
  read_columns(columns, list_prefix, detail::FieldList(list));
  for (std::size_t kind = 0; kind < system_count; ++kind) {
    if (std::erase(list.names, makers[kind].name) != 0) {
      std::unique_ptr<System> system = makers[kind].make();
      system->load(columns, std::string(makers[kind].name), world);
      systems_[kind] = std::move(system);
    }
  }
  if (!list.names.empty()) {
    refuse_snapshot("it uses a feature that this version of Pawl lacks");
  }
}

void Systems::present(const World& world, Frame& frame) const {
  for (const std::unique_ptr<System>& system : systems_) {
    if (system) {
      system->present(world, frame);
    }
  }
  if (!std::ranges::is_sorted(frame.items, {}, &Item::id)) {
    std::ranges::sort(frame.items, {}, &Item::id);
  }
}

void Systems::mark(const World& world, std::vector<Marker>& markers) const {
  for (const std::unique_ptr<System>& system : systems_) {
    if (system) {
      system->mark(world, markers);
    }
  }
}

}  // namespace pawl
