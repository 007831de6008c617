// What one guard knows and means to do.
#pragma once

#include <cstdint>
#include <vector>

#include "arena/guards/instincts.hpp"

namespace pawl::arena {

enum class Duty : std::uint8_t {
  patrol,   ///< Walks to the next point of its route.
  pause,    ///< Stands at one.
  inspect,  ///< Goes to a noise.
  hearken,  ///< Faces a noise or an enemy that is on another storey.
  fight,    ///< Sees an enemy.
  chase,    ///< Runs to where it last saw or heard that enemy.
  search,   ///< Turns round once, where that or the noise was.
  go_back,  ///< Follows its own trail to the route.
};

/// A guard starts each life with these defaults.
struct Thoughts {
  /// The body of this life.
  BodyId body{};
  Duty duty = Duty::patrol;
  /// When the duty began, and when it is given up.
  TickNumber since = 0;
  TickNumber until = 0;
  Vector3 goal{};
  FighterId quarry = FighterId::nobody;
  /// The tick of the last wound that it has answered.
  TickNumber wounded_at = 0;
  /// Counts on for ever, round the route.
  std::uint32_t way_point = 0;
  /// From where it left the route.
  std::vector<Vector3> trail{};
  /// How many places in a row it has failed to reach.
  std::uint8_t misses = 0;
  /// The last search that found nothing.
  Vector3 dull_place{};
  TickNumber dull_until = 0;
  /// Of noises from other storeys.
  TickNumber heedless_until = 0;

  /// What it last decided, and keeps to until it thinks again.
  Vector3 velocity{};
  Aim aim{};
  std::int8_t side = 0;
  std::uint32_t stalled_ticks = 0;
};

struct Mind : Thoughts {
  FighterId guard = FighterId::nobody;
  /// Of its feet. There is at least one point, and the first is its post.
  std::vector<Vector3> route{};

  /// Throws InputError for a state that no match can reach.
  void fields(Fields& field);
};

/// One tick of a living guard. It looks and chooses its way only when it `thinks`.
Orders keep_watch(const Situation& now, Mind& mind, bool thinks, Random& random);
/// On every tick, once everyone has acted.
void heed_noises(const Situation& now, Mind& mind);

}  // namespace pawl::arena
