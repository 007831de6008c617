#include "golden/cases.hpp"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "pawl/sim/error.hpp"
#include "state/hashing.hpp"

namespace pawl::golden {
namespace {

constexpr int ticks_between_reloads = 29;

template <class Container>
std::string digest(const Container& bytes) {
  return to_string(Hash{hash_bytes(bytes.data(), bytes.size())});
}

template <class State, class Load, class Step>
Hashes run_state(State state, Length length, const Way& way, const Load& load, const Step& step) {
  Hashes hashes{.start = digest(state.save())};
  std::uint64_t history = 0;
  const auto run_ticks = [&](int first, int end) {
    for (int tick = first; tick < end; ++tick) {
      if (way.reloads && tick % ticks_between_reloads == 0) {
        state = load(state.save());
      }
      step(state);
      history = hash_words({history, static_cast<std::uint64_t>(state.hash())});
    }
    return to_string(Hash{history});
  };
  hashes.opening = run_ticks(0, length.opening);
  if (!way.brief) {
    hashes.ticks = run_ticks(length.opening, length.whole);
    hashes.end = digest(state.save());
  }
  return hashes;
}

/// The same, whichever line ends the checkout has.
std::string text_in(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(path + ": cannot be read");
  }
  std::ostringstream stream;
  stream << file.rdbuf();
  std::string text = stream.str();
  std::erase(text, '\r');
  return text;
}

std::set<std::string> files_at(const std::string& path) {
  if (!std::filesystem::is_directory(path)) {
    return {path};
  }
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) {
      files.insert(entry.path().generic_string());
    }
  }
  return files;
}

}  // namespace

std::vector<Case> all_cases() {
  std::vector<Case> cases = sample_cases();
  for (Case& scene : scene_cases()) {
    cases.push_back(std::move(scene));
  }
  return cases;
}

Hashes run_world(World world, Length length, const Way& way, const std::function<void(World&)>& before_step) {
  return run_state(std::move(world), length, way, World::load, [&](World& state) {
    if (before_step) {
      before_step(state);
    }
    state.step(way.execution);
  });
}

Hashes run_match(World world, const Game& game, int seats, std::uint64_t seed, Length length, const Way& way) {
  std::vector<SeatChange> joins;
  std::vector<std::unique_ptr<Bot>> bots;
  for (int number = 0; number < seats; ++number) {
    // Bytes over 127 are negative on some machines.
    joins.push_back({.seat = static_cast<Seat>(number), .name = "Zo\xc3\xab " + std::to_string(number)});
    bots.push_back(game.make_bot(joins.back().seat, seed));
  }
  const auto load = [&](const Bytes& snapshot) { return Simulation::load(snapshot, game); };
  return run_state(Simulation(std::move(world), game), length, way, load, [&](Simulation& simulation) {
    Tick tick;
    tick.changes.swap(joins);
    for (const std::unique_ptr<Bot>& bot : bots) {
      tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot->play(simulation)});
    }
    simulation.step(tick, way.execution);
  });
}

std::string recipe_of(const Case& golden) {
  std::string text = golden.settings;
  for (const std::string& source : golden.sources) {
    for (const std::string& file : files_at(from_root(source))) {
      text += text_in(file);
    }
  }
  return digest(text);
}

std::string from_root(const std::string& path) { return PAWL_ROOT "/" + path; }

Pins read_pins() { return parse_pins(text_in(from_root(pins_file)), pins_file); }

}  // namespace pawl::golden
