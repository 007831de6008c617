#pragma once

#include "protocol/log.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// All that a client knows of a match, which is all that a successor needs.
struct Inheritance {
  Build build{};
  /// The successor's.
  PublicKey key{};
  /// Whose log it is.
  Epoch epoch{};
  std::uint32_t scene = 0;
  Settings settings{};
  Phase phase = Phase::waiting;
  Roster roster{};
  Log log{};
};

}  // namespace pawl::net
