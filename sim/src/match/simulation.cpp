#include "pawl/sim/simulation.hpp"

#include <algorithm>
#include <utility>

#include "world/snapshot.hpp"

namespace pawl {
namespace {

constexpr std::string_view identity_prefix = "rules";
constexpr std::string_view match_prefix = "match";
constexpr std::string_view game_prefix = "game";

struct SavedIdentity : GameIdentity {
  void fields(Fields& field) {
    field("name", name);
    field("version", rules_version);
  }
};

}  // namespace

void Occupant::fields(Fields& field) {
  field("seat", seat);
  field("name", name);
}

void Simulation::Match::fields(Fields& field) {
  field("tick", tick);
  field("occupants", occupants);
}

Simulation::Simulation(World world, const Game& game) : world_(std::move(world)), game_(game.clone()) {}

Simulation::Simulation(const Simulation& other)
    : world_(other.world_), game_(other.game_->clone()), match_(other.match_) {}

Simulation& Simulation::operator=(const Simulation& other) {
  if (this != &other) {
    world_ = other.world_;
    game_ = other.game_->clone();
    match_ = other.match_;
  }
  return *this;
}

void Simulation::change_seat(const SeatChange& change) {
  auto& occupants = match_.occupants;
  const auto place = std::ranges::lower_bound(occupants, change.seat, {}, &Occupant::seat);
  const bool taken = place != occupants.end() && place->seat == change.seat;
  if (change.kind == SeatChange::Kind::joined && !taken && static_cast<std::size_t>(change.seat) < max_seats) {
    occupants.insert(place, {change.seat, change.name.substr(0, max_name_bytes)});
    game_->join(world_, change.seat);
  } else if (change.kind == SeatChange::Kind::left && taken) {
    occupants.erase(place);
    game_->leave(world_, change.seat);
  }
}

void Simulation::step(const Tick& tick, const Execution& execution) {
  for (const SeatChange& change : tick.changes) {
    change_seat(change);
  }
  if (!tick.paused) {
    if (std::ranges::equal(tick.intents, match_.occupants, {}, &SeatIntent::seat, &Occupant::seat)) {
      game_->step(world_, tick.intents);
    } else {
      std::vector<SeatIntent> intents;
      for (const Occupant& occupant : match_.occupants) {
        const auto given = std::ranges::find(tick.intents, occupant.seat, &SeatIntent::seat);
        intents.push_back(given != tick.intents.end() ? *given : SeatIntent{.seat = occupant.seat});
      }
      game_->step(world_, intents);
    }
    world_.step(execution);
  }
  ++match_.tick;
}

Hash Simulation::hash() const {
  return Hash{hash_words({static_cast<std::uint64_t>(world_.hash()), hash_fields(match_), hash_fields(*game_)})};
}

Bytes Simulation::save() const {
  Columns columns;
  save_world(world_, columns);
  write_columns(columns, identity_prefix, detail::FieldList(SavedIdentity{game_->identity()}));
  write_columns(columns, match_prefix, detail::FieldList(match_));
  write_columns(columns, game_prefix, detail::FieldList(*game_));
  return encode(columns);
}

Simulation Simulation::load(ByteView snapshot, const Game& game) {
  const Columns columns = decode(snapshot);
  SavedIdentity identity;
  read_columns(columns, identity_prefix, detail::FieldList(identity));
  if (identity.name != game.identity().name) {
    throw InputError("the snapshot is not of the game '" + game.identity().name + "'");
  }
  Simulation simulation(load_world(columns), game);
  read_columns(columns, match_prefix, detail::FieldList(simulation.match_));
  read_columns(columns, game_prefix, detail::FieldList(*simulation.game_));
  const auto& occupants = simulation.match_.occupants;
  const auto is_sound = [](const Occupant& occupant) {
    return static_cast<std::size_t>(occupant.seat) < max_seats && occupant.name.size() <= max_name_bytes;
  };
  if (!std::ranges::all_of(occupants, is_sound) ||
      std::ranges::adjacent_find(occupants, std::ranges::greater_equal(), &Occupant::seat) != occupants.end()) {
    refuse_snapshot("its seats are unsound");
  }
  return simulation;
}

void Simulation::present(Frame& frame) const {
  world_.present(frame);
  frame.tick = match_.tick;
  for (const Occupant& occupant : match_.occupants) {
    frame.players.push_back({.seat = occupant.seat, .name = occupant.name});
  }
  game_->present(world_, frame);
  if (!std::ranges::is_sorted(frame.items, {}, &Item::id)) {
    std::ranges::sort(frame.items, {}, &Item::id);
  }
}

}  // namespace pawl
