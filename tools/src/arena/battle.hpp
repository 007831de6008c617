// The state of the game, but for the guards' minds. Bots read it through `Arena::battle`.
#pragma once

#include <vector>

#include "arena/fighter.hpp"
#include "arena/level.hpp"

namespace pawl::arena {

struct Noise {
  Vector3 position{};
  Fixed loudness{};
  FighterId maker = FighterId::nobody;

  void fields(Fields& field);
};

/// An Effect, as state.
struct Cue {
  Effect::Kind kind = Effect::Kind::footstep;
  BodyId source{};
  Vector3 position{};
  Fixed size{};
  Vector3 direction{};
  /// What was trodden on.
  BodyId ground{};

  void fields(Fields& field);
};

/// Who is credited with the harm that a thing does.
struct Claim {
  BodyId body{};
  FighterId owner = FighterId::nobody;
  TickNumber until = 0;

  void fields(Fields& field);
};

struct Corpse {
  FighterId fighter = FighterId::nobody;
  /// The trunk first.
  std::vector<BodyId> bones{};
  TickNumber until = 0;

  void fields(Fields& field);
};

struct Kill {
  FighterId killer = FighterId::nobody;
  FighterId victim = FighterId::nobody;
  Cause cause = Cause::straying;
  TickNumber tick = 0;

  void fields(Fields& field);
};

struct Round {
  std::uint32_t number = 1;
  /// Of play, or of the break once it is over. They count only while someone is seated.
  TickNumber ticks = 0;
  /// Then nobody can attack or be hurt until the next.
  bool over = false;
  /// Of the last round that ended.
  FighterId winner = FighterId::nobody;

  void fields(Fields& field);
};

struct Battle {
  Level level{};
  /// In order of id.
  std::vector<Fighter> fighters{};
  Round round{};
  /// These three have the oldest first.
  std::vector<Claim> claims{};
  std::vector<Corpse> corpses{};
  std::vector<Kill> kills{};
  /// From this tick the temperature can be changed again.
  TickNumber weather_ready_at = 0;
  /// Of the latest tick alone.
  std::vector<Noise> noises{};
  std::vector<Cue> cues{};

  // Null if there is none.
  [[nodiscard]] Fighter* find(FighterId id);
  [[nodiscard]] const Fighter* find(FighterId id) const;
  [[nodiscard]] Fighter* find(BodyId body);
  [[nodiscard]] const Fighter* find(BodyId body) const;

  /// Whether the body is a fighter, or is carried or driven by one.
  [[nodiscard]] bool is_taken(BodyId body) const;
  [[nodiscard]] bool has_players() const;

  void claim(const World& world, BodyId body, FighterId owner);
  [[nodiscard]] FighterId owner_of(BodyId body) const;

  /// Throws InputError for a state that no match can reach.
  void fields(Fields& field);
};

}  // namespace pawl::arena
