#include "protocol/ending.hpp"

#include <algorithm>

#include "protocol/tuning.hpp"

namespace pawl::net {
namespace {

/// The text comes from another machine, and goes to a terminal.
std::string quoted(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return '"' + text + '"';
}

std::string versus(const char* what, std::uint32_t host, std::uint32_t own) {
  return std::string("the host has ") + what + " " + std::to_string(host) + " and this program has " +
         std::to_string(own) + "; both need the same release";
}

std::string explain(const Refusal& refusal, const Build& own) {
  const Build& host = refusal.build;
  if (host.game != own.game) {
    return "the host plays the game " + quoted(host.game) + " and this program plays " + quoted(own.game);
  }
  if (host.physics != own.physics) {
    return versus("physics revision", host.physics, own.physics);
  }
  if (host.rules != own.rules) {
    return versus("rules version", host.rules, own.rules);
  }
  switch (refusal.reason) {
    case Refusal::Reason::no_seat:
      return "the match is full: it has too few free seats, but you may spectate";
    case Refusal::Reason::no_room:
      return "the match is full: it has no room for more spectators";
    case Refusal::Reason::over:
      return "the match is over";
    case Refusal::Reason::kicked:
      return "this player was kicked from the match";
    case Refusal::Reason::replaced:
      return "another program has joined with the same key, and has taken this one's place";
    case Refusal::Reason::hosts_key:
      return "this is the host's own key, and each peer needs one of its own";
    case Refusal::Reason::sent_away:
      return "the host has sent this machine away, because it could not stay in step";
    case Refusal::Reason::other_build:
      break;
  }
  return "the host runs another build";
}

std::string cause(const Ending& ending, const Build& own, const Address& host) {
  const std::string patience = std::to_string(tuning::patience / std::chrono::seconds(1)) + " s";
  switch (ending.kind) {
    case Ending::Kind::no_answer:
      return "no answer in " + patience + ". Check the address and that the match is being hosted. The host's " +
             "firewall must let UDP port " + std::to_string(host.port) + " in, and its router must forward that port";
    case Ending::Kind::refused:
      return "refused: " + explain(ending.refusal, own);
    case Ending::Kind::lost:
      return "connection lost: the host has been silent for " + patience;
    case Ending::Kind::kicked:
      return "kicked from the match by the host";
    case Ending::Kind::too_slow:
      return "dropped by the host: this machine or its connection is too slow to keep up with the match";
    case Ending::Kind::invalid_data:
      return "the host sent an invalid snapshot or tick";
    case Ending::Kind::diverged:
      return "desync: this machine's state differs from the agreed one again at tick " + std::to_string(ending.tick) +
             ", and " + std::to_string(tuning::repair_burst) + " repairs have not helped";
    case Ending::Kind::left:
      return "left the match";
    case Ending::Kind::last_tick:
    case Ending::Kind::host_stopped:
      break;
  }
  return "the match is over";
}

}  // namespace

std::string explain(const Ending& ending, const Build& own, const Address& host) {
  return to_string(host) + ": " + cause(ending, own, host);
}

}  // namespace pawl::net
