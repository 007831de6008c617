#include "peer/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace pawl::app {

std::optional<std::uint64_t> slot_of(std::optional<Seat> seat) {
  return seat ? std::optional(static_cast<std::uint64_t>(*seat)) : std::nullopt;
}

std::optional<Seat> seat_of(const Match::Peer& peer) {
  return peer.players.empty() ? std::nullopt : std::optional(peer.players.front().seat);
}

std::uint64_t in_milliseconds(net::Duration duration) {
  return static_cast<std::uint64_t>(std::chrono::round<std::chrono::milliseconds>(duration).count());
}

std::string_view name_of(Match::Lag lag) {
  constexpr std::array names{"none", "network", "cpu"};
  return names.at(static_cast<std::size_t>(lag));
}

std::string_view name_of(Match::Progress::Stage stage) {
  constexpr std::array names{"connecting", "downloading", "catching_up", "complete"};
  return names.at(static_cast<std::size_t>(stage));
}

std::string describe_waiting(std::uint32_t missing_players) {
  return fmt::format("Waiting for {} more player{}", missing_players, missing_players == 1 ? "" : "s");
}

std::string describe(const Match::Progress& progress) {
  const std::uint64_t percent = progress.done * 100 / std::max<std::uint64_t>(progress.total, 1);
  switch (progress.stage) {
    case Match::Progress::Stage::connecting:
      return "Connecting";
    case Match::Progress::Stage::downloading:
      return fmt::format("Downloading the scene: {}% of {} kB", percent, (progress.total + 999) / 1000);
    case Match::Progress::Stage::catching_up:
      return fmt::format("Catching up: {}% of {} ticks", percent, progress.total);
    case Match::Progress::Stage::complete:
      break;
  }
  return "In step with the host";
}

std::string describe(const Match::Peer& peer, bool in_lobby) {
  std::string seats = peer.players.empty() ? "no seat" : "seat";
  std::string names = peer.players.empty() ? fmt::format(" '{}'", peer.name) : "";
  for (const Occupant& player : peer.players) {
    seats += fmt::format(" {}", static_cast<int>(player.seat));
    names += fmt::format(" '{}'", player.name);
  }
  std::string state = peer.hosting ? "host" : fmt::format("{} ms", in_milliseconds(peer.round_trip));
  state += peer.local ? ", you" : "";
  if (in_lobby && !peer.players.empty()) {
    state += peer.ready ? ", ready" : ", not ready";
  }
  if (peer.lag != Match::Lag::none) {
    state += fmt::format(", lags ({})", name_of(peer.lag));
  }
  return fmt::format("{}  {}  {} {}", seats, fingerprint(peer.key), state, names);
}

std::string describe(const Match::Statistics& statistics) {
  return fmt::format("round trip {} ms, step {:.1f} ms, input delay {} ticks, rollback {} ticks, {} of {} inputs late",
                     in_milliseconds(statistics.round_trip),
                     std::chrono::duration<double, std::milli>(statistics.step_time).count(), statistics.input_delay,
                     statistics.rollback_depth, statistics.replaced_inputs, statistics.inputs);
}

JsonEvent peer_event(std::string_view kind, const Match::Peer& peer) {
  return JsonEvent(kind)
      .count("slot", slot_of(seat_of(peer)))
      .text("name", peer.name)
      .text("key", to_string(peer.key))
      .count("round_trip_ms", in_milliseconds(peer.round_trip))
      .text("lag", name_of(peer.lag));
}

}  // namespace pawl::app
