// What two peers tell each other about a state on which they differ.
#pragma once

#include <optional>
#include <string>

#include "pawl/sim/simulation.hpp"

namespace pawl::net {

struct Evidence {
  /// Versions, compiler, processor and kernel, in one line.
  std::string build{};
  /// Empty if the peer no longer has that state.
  Bytes snapshot{};
  /// Whether the peer got the same state on simulating that step again, if it could try.
  std::optional<bool> repeats{};
  /// Some states shortly before it were never compared.
  bool unchecked = false;
};

std::string describe_build(const GameIdentity& game, const Execution& execution);

Bytes encode_evidence(const Evidence& evidence);
/// Nothing if it is malformed. The snapshot itself is not checked.
std::optional<Evidence> decode_evidence(ByteView bytes);

}  // namespace pawl::net
