// What a match needs of a network. Implement Transport to play over a relay or a store's own service.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::net {

using Duration = std::chrono::microseconds;
/// Since any moment that stays the same for one transport.
using Time = Duration;

inline constexpr std::uint16_t default_port = 27295;
/// Under the 1,200 bytes that pass nearly every path whole.
inline constexpr std::size_t max_datagram_bytes = 1152;

struct Address {
  /// A name or an IPv4 address. Empty means every interface of this machine.
  std::string host{};
  std::uint16_t port = default_port;

  friend bool operator==(const Address&, const Address&) = default;
};

/// Reads HOST or HOST:PORT. Throws InputError.
Address parse_address(std::string_view text);
/// HOST:PORT.
std::string to_string(const Address& address);

/// Another machine, as one transport knows it. A number always means the same address, and 0 is never used.
enum class PeerId : std::uint64_t {};

struct Datagram {
  /// Where it goes to, or where it came from.
  PeerId peer{};
  Bytes bytes{};
};

/// Carries datagrams of up to max_datagram_bytes. It may lose, repeat and reorder them. It need not be private or
/// trustworthy: a match encrypts and authenticates all that it sends.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// The clock of whoever uses this transport. It never runs backwards.
  [[nodiscard]] virtual Time now() const = 0;
  /// The port on which others reach this transport.
  [[nodiscard]] virtual std::uint16_t port() const = 0;

  /// Does not wait for an answer. Throws NetworkError if the address names no machine.
  virtual PeerId connect(const Address& address) = 0;
  /// Where a peer's datagrams come from, in a form that `connect` takes on other machines too.
  [[nodiscard]] virtual Address address_of(PeerId peer) const = 0;
  /// Frees whatever is kept for a peer. Strangers are never dropped, so what is kept for them needs its own bound.
  virtual void drop(PeerId /*peer*/) {}

  /// Never blocks. A datagram for a peer that cannot be reached is dropped.
  virtual void send(std::span<const Datagram> datagrams) = 0;
  /// Never blocks. A peer that has connected shows by its first datagram.
  virtual std::vector<Datagram> receive() = 0;
  /// Returns once there may be something to receive, or at the latest after this long.
  virtual void wait(Duration longest) = 0;
};

/// UDP over IPv4, through ENet's sockets. It both listens and connects.
/// Port 0 takes any free port. Throws NetworkError if it cannot listen there.
std::unique_ptr<Transport> open_enet(const Address& local);

}  // namespace pawl::net
