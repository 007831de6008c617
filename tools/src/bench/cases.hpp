// The cases that time the simulation. Each throws CheckError if its world does not do what the case is about.
#pragma once

#include "bench/case.hpp"
#include "bench/scenes.hpp"

namespace pawl::bench {

Result time_scene(const Setup& setup, const Scene& scene);
/// The pile on one thread and on several, and then a small world, by the wall clock.
Result time_threads(const Setup& setup, const PileDef& large, const PileDef& small);
/// A pile, and ten of them in one bin.
Result time_growth(const Setup& setup, const PileDef& single);

/// Copying and hashing as shares of a step, and the size of a snapshot.
Result time_copying(const Setup& setup, const Scene& scene);
/// A step, a copy and a hash of the turntable, alone and beside sleepers.
Result time_sleeping(const Setup& setup, int sleepers);

/// A copy and eight ticks of the game, with four bots among 300 awake bodies.
Result time_rollback(const Setup& setup);
/// Eight bots in the default scene, for ten minutes unless steps are given.
Result time_match(const Setup& setup);

/// 10,000 in flight among 400 bodies.
Result time_projectiles(const Setup& setup);
/// Bytes per second, for several numbers of players and of bodies.
Result measure_network(const Setup& setup);

/// A row for the last minute as a file of its own, and one for the whole recording.
Result time_seeking(const Setup& setup);

}  // namespace pawl::bench
