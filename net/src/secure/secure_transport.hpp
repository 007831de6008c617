// Encrypted, authenticated links over any transport. docs/security.md describes the handshake and its limits.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/net/key.hpp"
#include "pawl/net/transport.hpp"
#include "wire/version.hpp"

namespace pawl::net {

/// Kind, link, counter and tag.
inline constexpr std::size_t secure_overhead_bytes = 25;
inline constexpr std::size_t max_payload_bytes = max_datagram_bytes - secure_overhead_bytes;

/// What a password hashes to.
struct Password {
  /// `full` takes tens of milliseconds. Only equal costs give equal hashes.
  enum class Cost : std::uint8_t { full, least };

  std::array<std::uint8_t, key_bytes> hash{};
};

/// Empty text is no password.
std::optional<Password> hash_password(std::string_view text, Password::Cost cost = Password::Cost::full);

struct SecureDef {
  Key key;
  std::optional<Password> password{};
  std::uint32_t version = protocol_version;
};

/// Why a handshake that this side began has failed.
struct SecureFailure {
  enum class Cause : std::uint8_t {
    wrong_password,
    /// The other side has a password, and this one has none.
    missing_password,
    /// The reverse. Going on would let anybody pose as the host.
    unexpected_password,
    other_version,
    wrong_key,
  };

  PeerId peer{};
  Cause cause = Cause::wrong_password;
  /// The other side's, for other_version.
  std::uint32_t version = 0;
};

/// For the user, with the address in front.
std::string explain(const SecureFailure& failure, const Address& address);

/// Its PeerIds are its own, count up from 1 and are never used twice. Each is one link to one key for good.
///
/// - `connect` makes a new link each time, which lasts until `drop`. While the caller sends on it, it shakes hands
///   again by itself if the other side has restarted or forgotten it, or if this side's address has changed.
/// - A link that the other side made shows by its first payload. It is forgotten after a minute of silence.
/// - So one key may have several links: after a restart, or when both sides connect. Answer on the one last heard.
///
/// Payloads have 1 to max_payload_bytes bytes. They may be lost or reordered, but are never repeated or altered.
/// Nothing but the bytes on the wire depends on its randomness, so a seeded network repeats exactly.
class SecureTransport final : public Transport {
 public:
  SecureTransport(std::unique_ptr<Transport> inner, const SecureDef& def);
  ~SecureTransport() override;

  [[nodiscard]] Time now() const override;
  [[nodiscard]] std::uint16_t port() const override;
  [[nodiscard]] const PublicKey& public_key() const;

  /// Trusts the key that answers first. Throws NetworkError if the address names no machine, or at 1,024 links.
  PeerId connect(const Address& address) override;
  PeerId connect(const Address& address, const PublicKey& expected);
  /// Known for every peer that `receive` has just returned.
  [[nodiscard]] std::optional<PublicKey> public_key_of(PeerId peer) const;
  /// Port 0 for an unknown peer.
  [[nodiscard]] Address address_of(PeerId peer) const override;
  /// The other side is not told. If it made the link and goes on sending, it shows again as a new peer.
  void drop(PeerId peer) override;

  /// The newest few payloads wait for a handshake, which takes one round trip.
  void send(std::span<const Datagram> datagrams) override;
  /// Also drives the handshakes, so call it often.
  std::vector<Datagram> receive() override;
  void wait(Duration longest) override;

  /// The newest of each link. A link that has failed tries again after a while, if the caller still sends on it.
  std::vector<SecureFailure> take_failures();

  struct Statistics {
    /// As the inner transport carries them.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::size_t links = 0;
    std::size_t half_open = 0;
  };
  [[nodiscard]] Statistics statistics() const;

 private:
  class Links;
  std::unique_ptr<Links> links_;
};

}  // namespace pawl::net
