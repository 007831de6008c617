#include "peer/orders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "peer/monitor.hpp"
#include "peer/wording.hpp"
#include "text/trim.hpp"

namespace pawl::app {
namespace {

/// Anybody can choose a name that looks like a seat or a key, so those are tried first.
Match::Peer find_peer(const std::vector<Match::Peer>& peers, std::string_view target) {
  const auto by_seat_or_key = [&](const Match::Peer& peer) {
    const auto seated = [&](const Occupant& player) { return std::to_string(static_cast<int>(player.seat)) == target; };
    return std::ranges::any_of(peer.players, seated) || fingerprint(peer.key) == target ||
           to_string(peer.key) == target;
  };
  const auto by_name = [&](const Match::Peer& peer) {
    return peer.name == target || std::ranges::count(peer.players, target, &Occupant::name) > 0;
  };
  if (const auto found = std::ranges::find_if(peers, by_seat_or_key); found != peers.end()) {
    return *found;
  }
  const auto namesakes = std::ranges::count_if(peers, by_name);
  if (namesakes != 1) {
    throw InputError(fmt::format("{} '{}'; `who` lists the seats and keys",
                                 namesakes == 0 ? "no peer has the seat, key or name" : "several peers are called",
                                 target));
  }
  return *std::ranges::find_if(peers, by_name);
}

}  // namespace

struct Orders::Verb {
  std::string_view word;
  /// In brackets if it may be left out.
  std::string_view argument;
  bool for_host;
  void (*run)(Orders& orders, std::string_view argument);
};

std::span<const Orders::Verb> Orders::verbs() {
  using Text = std::string_view;
  static constexpr Verb all[] = {
      {"say", "TEXT", false, [](Orders& self, Text text) { self.say(text); }},
      {"ready", "", false, [](Orders& self, Text) { self.match_.set_ready(true); }},
      {"unready", "", false, [](Orders& self, Text) { self.match_.set_ready(false); }},
      {"pause", "", false, [](Orders& self, Text) { self.pause(true); }},
      {"resume", "", false, [](Orders& self, Text) { self.pause(false); }},
      {"who", "", false, [](Orders& self, Text) { self.who(); }},
      {"status", "", false, [](Orders& self, Text) { tell_status(self.journal_, self.match_); }},
      {"kick", "SEAT|KEY|NAME", true, [](Orders& self, Text target) { self.kick(target); }},
      {"rematch", "", true, [](Orders& self, Text) { self.playlist_.play_again(self.match_); }},
      {"next", "[SCENE]", true,
       [](Orders& self, Text name) {
         name.empty() ? self.playlist_.play_next(self.match_) : self.playlist_.play(self.match_, std::string(name));
       }},
      {"quit", "", false, [](Orders& self, Text) { self.quitting_ = true; }},
      {"help", "", false, [](Orders& self, Text) { self.help(); }},
  };
  return all;
}

void Orders::obey(std::string_view line) {
  line = trimmed(line);
  line.remove_prefix(line.starts_with('/') ? 1 : 0);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  try {
    if (!line.empty()) {
      run(word, trimmed(line.substr(word.size())));
    }
  } catch (const InputError& error) {
    journal_.warn(error.what());
  }
}

void Orders::run(std::string_view word, std::string_view argument) {
  const std::span<const Verb> known = verbs();
  const auto verb = std::ranges::find(known, word, &Verb::word);
  if (verb == known.end()) {
    // It is not quoted: it may be a password that was typed into the wrong terminal.
    throw InputError("that is no command; `help` lists them");
  }
  if (verb->for_host && !match_.hosting()) {
    throw InputError(fmt::format("`{}` is for the host alone", word));
  }
  if (verb->argument.empty() != argument.empty() && !verb->argument.starts_with('[')) {
    throw InputError(fmt::format("`{}` takes {}", word, verb->argument.empty() ? "nothing more" : verb->argument));
  }
  verb->run(*this, argument);
}

void Orders::help() {
  std::vector<std::string> usages;
  std::string line;
  for (const Verb& verb : verbs()) {
    if (!verb.for_host || match_.hosting()) {
      usages.emplace_back(trimmed(fmt::format("{} {}", verb.word, verb.argument)));
      line += fmt::format("{}/{}", line.empty() ? "Commands: " : ", ", usages.back());
    }
  }
  journal_.say(JsonEvent("help").texts("commands", usages), line);
}

void Orders::say(std::string_view text) {
  if (!match_.chat(text)) {
    throw InputError("the line was not sent: it came too soon after the last, or there is no host just now");
  }
}

void Orders::who() {
  const bool in_lobby = match_.simulation() == nullptr || match_.simulation()->tick() == 0;
  for (const Match::Peer& peer : match_.peers()) {
    journal_.say(peer_event("peer", peer).flag("ready", peer.ready).flag("hosting", peer.hosting),
                 describe(peer, in_lobby));
  }
}

void Orders::pause(bool paused) {
  if (!match_.hosting() && match_.seats().empty()) {
    throw InputError("a spectator cannot pause or resume");
  }
  match_.set_paused(paused);
}

void Orders::kick(std::string_view target) {
  const Match::Peer peer = find_peer(match_.peers(), target);
  if (!match_.kick(peer.key)) {
    throw InputError("the host cannot kick itself; `quit` ends the match");
  }
  journal_.say(peer_event("kicked", peer), fmt::format("Kicked {}  '{}'", fingerprint(peer.key), peer.name));
}

}  // namespace pawl::app
