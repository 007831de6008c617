// Who leads, and how good everybody's link is.
#pragma once

#include "screens/standing.hpp"

namespace pawl::app {

/// Players with equal scores share a rank. The best is 1.
std::size_t rank_of(const Player& player, const Frame& frame);

/// With no peers in the standing, it has no pings.
void show_scores(const Frame& frame, const Standing& standing, std::optional<Seat> own_seat);
/// At the right of a table's cell.
void show_ping(const Match::Peer& peer);

}  // namespace pawl::app
