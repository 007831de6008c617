// Checks the public definitions, and turns them into the protocol's and back.
#pragma once

#include "pawl/net/match.hpp"
#include "protocol/host.hpp"

namespace pawl::net {

// These throw InputError.
Hello make_hello(const GameIdentity& game, const PeerDef& peer, std::uint16_t port);
SceneDef make_scene(const Simulation& first, const MatchDef& match);

MatchDef definition_of(const Settings& settings);

}  // namespace pawl::net
