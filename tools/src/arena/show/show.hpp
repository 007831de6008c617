// What the game adds to a frame. Items are appended in any order.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// Tints the bodies whose user id is a colour.
void paint_bodies(const World& world, Frame& frame);
/// Pickups, and a mistake among the marks.
void show_level(const World& world, const Level& level, Frame& frame);
/// The same before the first step, in place of the marks, which are still bodies then.
void show_marks(const World& world, Frame& frame);
void show_cues(const World& world, const Battle& battle, Frame& frame);
/// Each player's score, life and status, the round and the latest kills.
void show_standings(const World& world, const Battle& battle, Frame& frame);
/// Dresses each living fighter as a little person.
void show_fighters(const World& world, const Battle& battle, Frame& frame);

}  // namespace pawl::arena
