// Who a peer is. A match knows its members by their public keys, never by their names or addresses.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pawl::net {

inline constexpr std::size_t key_bytes = 32;

/// May be shown to anybody.
struct PublicKey {
  std::array<std::uint8_t, key_bytes> bytes{};

  friend auto operator<=>(const PublicKey&, const PublicKey&) = default;
};

/// 64 hexadecimal digits.
std::string to_string(const PublicKey& key);
/// Reads what to_string wrote. Throws InputError.
PublicKey parse_public_key(std::string_view text);
/// For people to compare, such as "3f9a-c210-77be-04d1".
std::string fingerprint(const PublicKey& key);

/// A peer's secret (X25519). Whoever has it can take that peer's seats.
class Key {
 public:
  /// From the system's randomness.
  static Key generate();
  /// For tests alone: anybody can make the same key.
  static Key from_seed(std::uint64_t seed);
  /// Reads what to_text wrote, with any white space around it. Throws InputError, which never quotes the text.
  static Key from_text(std::string_view text);

  Key(const Key&) = default;
  Key& operator=(const Key&) = default;
  ~Key();

  /// One line, without its end. Store it where only the user can read it.
  [[nodiscard]] std::string to_text() const;
  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }

 private:
  friend class Handshake;

  Key() = default;
  void derive_public_key();

  std::array<std::uint8_t, key_bytes> secret_{};
  PublicKey public_key_;
};

}  // namespace pawl::net
