// What the secure links put on the wire. docs/security.md has the table of layouts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "secure/cipher.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {

/// The first byte. A greeting's preamble and `other_version` stay the same in every protocol version.
enum class PacketKind : std::uint8_t { greeting, other_version, cookie, reply, proof, wrong_password, data, unknown };

/// The random number by which a receiver finds a handshake and the keys that came of it. Never 0.
enum class LinkIndex : std::uint32_t {};

inline constexpr std::array<std::uint8_t, 4> greeting_magic{'P', 'a', 'w', 'l'};
/// Kind and index, with which every packet begins.
inline constexpr std::size_t packet_header_bytes = 5;
/// Header, magic and version.
inline constexpr std::size_t preamble_bytes = packet_header_bytes + greeting_magic.size() + 4;
/// Preamble, cookie, key, tag and padding: as long as the reply, so that a forged sender gains nothing.
inline constexpr std::size_t greeting_bytes = 106;
inline constexpr std::size_t proof_bytes = 85;

inline void put_half_word(Bytes& out, std::uint32_t value) {
  for (int shift = 0; shift < 32; shift += 8) {
    out.push_back(static_cast<std::uint8_t>(value >> shift));
  }
}

inline std::uint32_t read_half_word(Reader& in) {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    value |= std::uint32_t{in.byte()} << shift;
  }
  return value;
}

inline void put_raw(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

inline Bytes start_packet(PacketKind kind, LinkIndex index, std::size_t capacity = greeting_bytes) {
  Bytes packet;
  packet.reserve(capacity);
  packet.push_back(static_cast<std::uint8_t>(kind));
  put_half_word(packet, static_cast<std::uint32_t>(index));
  return packet;
}

}  // namespace pawl::net
