#pragma once

#include <cstdint>

namespace pawl::net {

/// Raised by every change to the handshake or to a message. Peers that differ here refuse each other by name.
inline constexpr std::uint32_t protocol_version = 1;

}  // namespace pawl::net
