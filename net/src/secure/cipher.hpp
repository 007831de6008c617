// The symmetric primitives, as the Noise Protocol Framework uses them: ChaCha20-Poly1305 and HMAC-SHA-256.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "pawl/net/key.hpp"
#include "pawl/sim/basics.hpp"

namespace pawl::net {

inline constexpr std::size_t tag_bytes = 16;
using Tag = std::array<std::uint8_t, tag_bytes>;

/// Wiped when it goes.
struct Secret {
  Secret() = default;
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret();

  std::array<std::uint8_t, key_bytes> bytes{};
};

Secret keyed_hash(const Secret& key, ByteView message);
/// The first half of keyed_hash.
Tag keyed_tag(const Secret& key, ByteView message);
/// In constant time.
bool matches(const Tag& tag, ByteView bytes);

/// Appends the ciphertext and its tag. A key must never meet the same nonce twice.
void encrypt(Bytes& out, const Secret& key, std::uint64_t nonce, ByteView associated, ByteView plain);
std::optional<Bytes> decrypt(const Secret& key, std::uint64_t nonce, ByteView associated, ByteView sealed);

}  // namespace pawl::net
