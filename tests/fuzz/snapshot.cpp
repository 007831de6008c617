// A snapshot is refused, or else it can be shown, stepped, compared and passed on. An input is what `save` gives.
#include <algorithm>
#include <map>

#include "arena/arena.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "pawl/sim/difference.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/sample_worlds.hpp"
#include "sim/samples/samples.hpp"
#include "state/columns.hpp"

namespace pawl::fuzz {
namespace {

/// Larger ones would take the time of many small ones, and have nothing that those lack.
constexpr std::size_t largest_snapshot_seed = 24 << 10;

bool play_snapshot(ByteView input) {
  const arena::Arena game;
  std::optional<Simulation> state;
  try {
    state = Simulation::load(input, game);
  } catch (const InputError&) {
    return false;
  }
  Random random(static_cast<std::uint64_t>(state->hash()));
  Frame frame;
  state->present(frame);
  static_cast<void>(state->world().markers());
  for (int tick = 0; tick < 5; ++tick) {
    state->step(busy_tick(*state, random));
  }
  state->present(frame);
  // These two cost more than all the rest.
  if (random.below(4) == 0) {
    const Bytes later = state->save();
    require(Simulation::load(later, game).hash() == state->hash(), "the state changes when it is saved and loaded");
    if (random.below(4) == 0) {
      static_cast<void>(first_difference(input, later));
    }
  }
  return true;
}

void add_states(std::vector<Bytes>& seeds, World world, std::uint8_t players) {
  Simulation state(std::move(world), arena::Arena());
  Random random(seeds.size());
  for (std::uint8_t seat = 0; seat < players; ++seat) {
    state.step({.changes = {{.seat = Seat{seat}, .name = "player"}}});
  }
  for (const TickNumber tick : {5U, 45U, 150U}) {
    while (state.tick() < tick) {
      state.step(busy_tick(state, random));
    }
    if (Bytes saved = state.save(); saved.size() <= largest_snapshot_seed) {
      seeds.push_back(std::move(saved));
    } else {
      return;
    }
  }
}

/// A death, a corpse and the start of a round, which brief play does not reach.
void add_turning_points(std::vector<Bytes>& seeds, World world) {
  const arena::Arena game;
  Simulation state(std::move(world), game);
  state.step({.changes = {{.seat = Seat{0}}, {.seat = Seat{1}}}});
  Columns columns = decode(state.save());
  columns.at("game.battle.fighters.life").values.at(0) = 0;
  state = Simulation::load(seeds.emplace_back(encode(columns)), game);
  state.step({});
  columns = decode(seeds.emplace_back(state.save()));
  columns.at("game.battle.round.over").values = {1};
  columns.at("game.battle.round.ticks").values = {1'000'000};
  seeds.push_back(encode(columns));
}

/// It has a mark, so each round restores it.
World small_level() {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{20, 1, 20}}, .position = {0, -0.5_fx, 0}});
  world.add({.name = "arena.guard", .type = BodyType::immovable, .position = {5, 0, 5}});
  world.add({.name = "arena.rifle", .type = BodyType::immovable, .position = {0, 0, 0}});
  world.add({.name = "prop", .position = {-3, 0.5_fx, 0}});
  set_health(world, world.add({.name = "pane", .position = {3, 0.5_fx, 0}}), {.health = 1});
  return world;
}

std::vector<Bytes> snapshot_seeds() {
  using namespace pawl::testing;
  std::vector<Bytes> seeds;
  for (World (*make)() : {breaking_sample, characters_sample, joints_sample, mechanisms_sample, platforms_sample,
                          projectiles_sample, senses_sample, water_sample, extremes}) {
    add_states(seeds, make(), 0);
  }
  add_states(seeds, jumble(1, 8), 2);
  add_turning_points(seeds, small_level());
  add_states(seeds, load_scene(PAWL_ROOT "/tests/golden/meshes/scene.toml"), 0);
  for (const std::filesystem::path& path : project_files("scenes", ".toml")) {
    add_states(seeds, load_scene(path), 2);
  }
  return seeds;
}

/// Wraps it into the type's range, so that the column stays valid.
std::uint64_t narrowed(std::uint64_t value, NumberType type) {
  const unsigned spare = 64 - 8 * bytes_of(type);
  return is_signed(type) ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value << spare) >> spare)
                         : value << spare >> spare;
}

void change_values(Column& column, Random& random) {
  std::vector<std::uint64_t>& values = column.values;
  std::uint64_t& value = one_of(random, values);
  const std::array<std::uint64_t, 8> choices{
      edge_value(random),
      edge_value(random),
      edge_value(random),
      value + random.below(5) - 2,
      0 - value,
      value << random.below(12),
      value ^ std::uint64_t{1} << random.below(8 * std::uint64_t{bytes_of(column.type)}),
      one_of(random, values)};
  value = narrowed(one_of(random, choices), column.type);
  if (random.below(6) == 0) {
    std::ranges::fill(values, std::uint64_t{value});
  }
}

/// A reader ignores spare values, so repeating all that are in a list makes room for as many elements again.
void lengthen(Columns& columns, const std::string& lengths, Random& random) {
  const std::string list = lengths.substr(0, lengths.size() - 1);
  for (auto& [name, column] : columns) {
    if (name.starts_with(list) && name != lengths) {
      const std::vector<std::uint64_t> copy = column.values;
      column.values.insert(column.values.end(), copy.begin(), copy.end());
    }
  }
  ++one_of(random, columns[lengths].values);
}

/// Every snapshot has the bodies' columns and few have a given system's, so the least tried of several is taken.
Columns::iterator choose_column(Columns& columns, Random& random) {
  static std::map<std::string, std::uint64_t> tries;
  std::array<Columns::iterator, 4> candidates;
  for (Columns::iterator& candidate : candidates) {
    candidate = std::next(columns.begin(), static_cast<std::ptrdiff_t>(below(random, columns.size())));
  }
  const auto chosen = std::ranges::min(candidates, {}, [](Columns::iterator entry) { return tries[entry->first]; });
  ++tries[chosen->first];
  return chosen;
}

void change_columns(Columns& columns, Random& random) {
  const auto entry = choose_column(columns, random);
  if (entry->second.values.empty() || random.below(32) == 0) {
    columns.erase(entry);
  } else if (entry->first.ends_with('#') && random.chance(0.5_fx)) {
    lengthen(columns, entry->first, random);
  } else {
    change_values(entry->second, random);
  }
}

void mutate_snapshot(Bytes& input, Random& random, Scramble scramble) try {
  Columns columns = decode(input);
  if (columns.empty() || random.below(32) == 0) {
    scramble(input, random);
    return;
  }
  do {
    change_columns(columns, random);
  } while (!columns.empty() && random.chance(0.25_fx));
  input = encode(columns);
} catch (const InputError&) {
  scramble(input, random);
}

}  // namespace

const Target snapshot_target{"snapshot", play_snapshot, snapshot_seeds, mutate_snapshot, false};

}  // namespace pawl::fuzz
