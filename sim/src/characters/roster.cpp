#include "characters/roster.hpp"

#include "characters/characters_tuning.hpp"
#include "characters/displacement.hpp"
#include "systems/phases.hpp"
#include "world/access.hpp"

namespace pawl {
namespace walking {
namespace {

struct SavedRoster {
  std::vector<Character> characters{};
  std::vector<LandingEvent> landings{};

  void fields(Fields& field) {
    field("list", characters);
    field("landings", landings);
  }
};

/// The capsule, with a visor that shows which way it faces.
Compound figure_of(const Build& build) {
  const Fixed radius = build.radius;
  return {{Part{.shape = Capsule{radius, build.height}, .position = upwards(half(build.height))},
           Part{.shape = Capsule{radius * 0.3_fx, radius * 1.4_fx},
                .position = {0, build.height - radius, radius * 0.85_fx},
                .rotation = Quaternion::from_axis_angle({0, 0, 1}, half(pi))}}};
}

void check_loaded(const Character& character) {
  try {
    character.build.check();
  } catch (const DefinitionError& error) {
    refuse_snapshot(std::string("a character's ") + error.what());
  }
  if (character.footing > Footing::climbing) {
    refuse_snapshot("a character's footing is unknown");
  }
  if (length(character.walk) > limits::character_speed + speed_rounding) {
    refuse_snapshot("a character walks too fast");
  }
}

}  // namespace

const Character* Roster::find(BodyId body) const {
  const Character* character = body.index < entries_.size() ? entries_[body.index].character.get() : nullptr;
  return character != nullptr && character->body == body ? character : nullptr;
}

void Roster::set(const Character& character) {
  const std::uint32_t index = character.body.index;
  while (entries_.size() <= index) {
    entries_.push_back({});
  }
  entries_.set(index, {std::make_shared<const Character>(character),
                       find(character.body) != nullptr ? entries_[index].figure : figure_of(character.build)});
}

std::vector<BodyId> Roster::living(const World& world) const {
  std::vector<BodyId> bodies;
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    if (const auto& character = entries_[index].character; character && world.contains(character->body)) {
      bodies.push_back(character->body);
    }
  }
  return bodies;
}

std::uint64_t Roster::hash() const {
  return hash_words({entries_.hash(), hash_fields(SavedRoster{.landings = landings})});
}

void Roster::save(Columns& columns, const std::string& prefix) const {
  SavedRoster saved{.landings = landings};
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    if (const auto& character = entries_[index].character) {
      saved.characters.push_back(*character);
    }
  }
  write_columns(columns, prefix, detail::FieldList(saved));
}

void Roster::load(const Columns& columns, const std::string& prefix, const World& world) {
  SavedRoster saved;
  read_columns(columns, prefix, detail::FieldList(saved));
  for (const Character& character : saved.characters) {
    if (character.body.index < entries_.size() || character.body.index >= state_of(world).slots.size()) {
      refuse_snapshot("a character's body is out of order or out of range");
    }
    check_loaded(character);
    set(character);
  }
  landings = std::move(saved.landings);
}

void Roster::present(const World& world, Frame& frame) const {
  for (Item& item : frame.items) {
    const auto id = static_cast<std::uint64_t>(item.id);
    const BodyId body{static_cast<std::uint32_t>(id >> 32), static_cast<std::uint32_t>(id)};
    if (const Character* character = find(body); character != nullptr && world.contains(body)) {
      item.look.shape = entries_[body.index].figure;
      item.look.tint = character->build.colour;
    }
  }
}

}  // namespace walking

std::unique_ptr<System> make_characters() { return std::make_unique<walking::Roster>(); }

Fixed displaced_share(const World& world, std::uint32_t index) {
  const auto* roster = systems_of(world).find<walking::Roster>();
  if (roster == nullptr || roster->find(state_of(world).id_of(index)) == nullptr) {
    return 1;
  }
  const Properties& properties = state_of(world).properties_of(index);
  return (properties.mass / (properties.geometry->solid.volume * tuning::character_density)).to_fixed();
}

}  // namespace pawl
