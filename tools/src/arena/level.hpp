// What a scene means to the game. docs/arena.md lists the marks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::arena {

/// A body named `arena.WORD` or `arena.WORD.ANYTHING`. The game reads it, and takes it out of the world.
struct Mark {
  BodyId body{};
  std::string word{};
  /// The position of each part of its shape, in order, or else its own.
  std::vector<Vector3> points{};
};

struct Pickup {
  enum class Kind : std::uint8_t { rifle, shotgun, grenades, ammunition, life, armour, key };

  Kind kind = Kind::life;
  /// On the floor under it.
  Vector3 position{};
  /// It is there from this tick on.
  TickNumber back_at = 0;

  void fields(Fields& field);
};

/// A loose thing, and where each round starts it.
struct Prop {
  BodyId body{};
  Pose pose{};

  void fields(Fields& field);
};

/// A thing that can break, with all that it takes to make it again.
struct Breakable {
  BodyId body{};
  BodyDef definition{};
  HealthDef health{};

  void fields(Fields& field);
};

struct Door {
  BodyId body{};
  bool moving = false;

  void fields(Fields& field);
};

struct Level {
  std::vector<Pickup> pickups{};
  std::vector<Door> doors{};
  /// These two are empty in a scene with no marks, which is never restored.
  std::vector<Prop> props{};
  std::vector<Breakable> breakables{};
  /// Of the first pool, at the start.
  std::optional<Fixed> temperature{};
  /// A fighter who leaves this region dies.
  bool bounded = false;
  Bounds bounds{};
  /// The name of a mark that means nothing, to be shown to the level's maker.
  std::string mistake{};

  void fields(Fields& field);
};

/// Whether a name is the word, or the word, a dot and anything.
bool is_named(std::string_view name, std::string_view word);

// These two look at every body.
std::vector<Mark> marks_in(const World& world);
Level survey(const World& world, const std::vector<Mark>& marks);

/// Puts props, breakables, pickups and the temperature back as they were at the start.
void restore(World& world, Level& level);

}  // namespace pawl::arena
