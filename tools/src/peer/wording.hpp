// How the state of a match is put, alike in the log and in the window.
#pragma once

#include <optional>
#include <string>

#include "pawl/net/match.hpp"
#include "text/report.hpp"

namespace pawl::app {

std::optional<std::uint64_t> slot_of(std::optional<Seat> seat);
/// Its first. None for a spectator.
std::optional<Seat> seat_of(const Match::Peer& peer);
std::uint64_t in_milliseconds(net::Duration duration);

/// "none", "network" or "cpu".
std::string_view name_of(Match::Lag lag);
std::string_view name_of(Match::Progress::Stage stage);

std::string describe_waiting(std::uint32_t missing_players);
std::string describe(const Match::Progress& progress);
/// Such as "seat 2  3f9a-c210-77be-04d1  48 ms, ready  'blue'". The name is last, so that it can pose as nothing else.
std::string describe(const Match::Peer& peer, bool in_lobby);
std::string describe(const Match::Statistics& statistics);

JsonEvent peer_event(std::string_view kind, const Match::Peer& peer);

}  // namespace pawl::app
