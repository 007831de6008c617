#include "match/definitions.hpp"

#include <string>

#include "secure/random_word.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

void check(const Simulation& first, const MatchDef& match) {
  if (match.player_limit < 1 || match.player_limit > max_seats) {
    throw InputError("the player limit must be from 1 to " + std::to_string(max_seats) + ", not " +
                     std::to_string(match.player_limit));
  }
  if (match.players > match.player_limit) {
    const std::string limit = std::to_string(match.player_limit);
    throw InputError("the match has at most " + limit + " players, so it cannot wait for " +
                     std::to_string(match.players));
  }
  if (first.tick() > max_number / 2) {
    throw InputError("cannot host from tick " + std::to_string(first.tick()) + ": the limit is " +
                     std::to_string(max_number / 2));
  }
  if (match.last_tick && (*match.last_tick < first.tick() || *match.last_tick >= max_number)) {
    throw InputError("the match cannot end at tick " + std::to_string(*match.last_tick) + ": its ticks run from " +
                     std::to_string(first.tick()) + " to " + std::to_string(max_number - 1));
  }
}

}  // namespace

Hello make_hello(const GameIdentity& game, const PeerDef& peer, std::uint16_t port) {
  if (game.name.size() > max_game_name_bytes) {
    throw InputError("the game's name has " + std::to_string(game.name.size()) + " bytes, and the limit is " +
                     std::to_string(max_game_name_bytes));
  }
  if (peer.spectate && !peer.guests.empty()) {
    throw InputError("a spectator cannot bring further players");
  }
  return {.build = {.physics = physics_revision, .game = game.name, .rules = game.rules_version},
          .name = peer.name,
          .guests = peer.guests,
          .spectate = peer.spectate,
          .ready = peer.ready,
          .port = port,
          .run = Run{random_word()}};
}

SceneDef make_scene(const Simulation& first, const MatchDef& match) {
  check(first, match);
  // Peers would each find this out, and could not say why.
  const Bytes snapshot = first.save();
  if (Simulation::load(snapshot, first.game()).hash() != first.hash()) {
    throw InputError("cannot host: the first state changes when it is saved and loaded");
  }
  SceneDef scene{.settings = {.tick_rate = first.world().definition().tick_rate,
                              .players = match.players,
                              .player_limit = match.player_limit,
                              .last_tick = match.last_tick,
                              .stay_open = match.stay_open,
                              .strict = match.strict,
                              .bots = match.bots},
                 .first_tick = first.tick(),
                 .compressed = compress_snapshot(snapshot)};
  for (const Occupant& occupant : first.occupants()) {
    scene.saved_players.push_back({occupant.seat, occupant.name});
  }
  return scene;
}

MatchDef definition_of(const Settings& settings) {
  return {.players = settings.players,
          .player_limit = settings.player_limit,
          .last_tick = settings.last_tick,
          .stay_open = settings.stay_open,
          .strict = settings.strict,
          .bots = settings.bots};
}

}  // namespace pawl::net
