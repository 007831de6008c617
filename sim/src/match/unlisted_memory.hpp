// C++ cannot list a type's members, but a field list shows which of its bytes are not in it. A member that was left out
// lies among those, and has one value in the games that go on rightly and another in those that do not.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pawl/sim/game.hpp"

namespace pawl {

/// The game object, or a value in it that has a field list of its own.
struct RecordMemory {
  struct Listed {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::string name{};
  };

  /// Such as "game.players[2]".
  std::string path{};
  /// The same for all the elements of a list.
  std::string column{};
  Bytes bytes{};
  std::vector<Listed> listed{};
};

using GameMemory = std::vector<RecordMemory>;

/// With a size of 0, the bytes of the game object itself are left out.
GameMemory memory_of(const Game& game, std::size_t game_bytes);

/// Each side has two games or more, all in the same listed state. Padding may be among what is found.
std::vector<std::string> unlisted_differences(std::span<const GameMemory> sound, std::span<const GameMemory> unsound);

}  // namespace pawl
