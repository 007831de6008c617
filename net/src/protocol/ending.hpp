#pragma once

#include <string>

#include "wire/messages.hpp"

namespace pawl::net {

/// Why a client's part in a match is over.
struct Ending {
  enum class Kind : std::uint8_t {
    last_tick,
    host_stopped,
    left,
    no_answer,
    refused,
    lost,
    kicked,
    too_slow,
    invalid_data,
    diverged,
  };

  Kind kind = Kind::last_tick;
  /// The first state that differs.
  TickNumber tick = 0;
  Refusal refusal{};
};

/// For the user, with the host's address in front.
std::string explain(const Ending& ending, const Build& own, const Address& host);

}  // namespace pawl::net
