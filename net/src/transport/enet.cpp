// ENet gives portable sockets and name lookup. Its connections are left unused, because the secure links are the
// connections: ENet's own would add a round trip, answer one forged 52-byte request with 288 bytes, and hold a slot
// for it for six seconds. So nothing is kept for a peer here, and a peer's id is its address.
#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "pawl/net/transport.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

/// A second of input from a full match, for a host that is held up. The system may grant less.
constexpr int socket_buffer_bytes = 4 << 20;
/// A flood must not keep `receive` from returning.
constexpr int reads_per_receive = 8192;
/// Above the host and the port, so that no id is 0.
constexpr std::uint64_t id_mark = std::uint64_t{1} << 48;

void start_enet() {
  static const bool started = enet_initialize() == 0;
  if (!started) {
    throw NetworkError("cannot start the network library");
  }
}

ENetAddress resolve(const Address& address) {
  ENetAddress resolved{.host = ENET_HOST_ANY, .port = address.port};
  if (!address.host.empty() && enet_address_set_host(&resolved, address.host.c_str()) != 0) {
    throw NetworkError(to_string(address) + ": no machine of that name has an IPv4 address; check the spelling");
  }
  return resolved;
}

std::string listening_problem(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use, perhaps by another match; choose another";
    case EADDRNOTAVAIL:
      return "that is not an address of this machine";
    case EACCES:
      return "permission denied; choose a port above 1023";
    default:
      return std::generic_category().message(error);
  }
}

PeerId to_peer(const ENetAddress& address) {
  return PeerId{id_mark | std::uint64_t{address.host} << 16 | address.port};
}

ENetAddress to_address(PeerId peer) {
  const auto id = static_cast<std::uint64_t>(peer);
  return {.host = static_cast<enet_uint32>(id >> 16), .port = static_cast<enet_uint16>(id)};
}

/// The order of its members differs between systems.
ENetBuffer buffer_of(void* data, std::size_t size) {
  ENetBuffer buffer{};
  buffer.data = data;
  buffer.dataLength = size;
  return buffer;
}

class EnetTransport final : public Transport {
 public:
  explicit EnetTransport(const Address& local) {
    start_enet();
    ENetAddress address = resolve(local);
    socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket_ == ENET_SOCKET_NULL || enet_socket_bind(socket_, &address) != 0 ||
        enet_socket_get_address(socket_, &address) != 0 ||
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
      const int error = errno;
      enet_socket_destroy(socket_);
      throw NetworkError(to_string(local) + ": cannot listen: " + listening_problem(error));
    }
    port_ = address.port;
    enet_socket_set_option(socket_, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
    enet_socket_set_option(socket_, ENET_SOCKOPT_SNDBUF, socket_buffer_bytes);
  }
  EnetTransport(const EnetTransport&) = delete;
  EnetTransport& operator=(const EnetTransport&) = delete;
  ~EnetTransport() override { enet_socket_destroy(socket_); }

  [[nodiscard]] Time now() const override {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - opened_);
  }

  [[nodiscard]] std::uint16_t port() const override { return port_; }

  PeerId connect(const Address& address) override { return to_peer(resolve(address)); }

  [[nodiscard]] Address address_of(PeerId peer) const override {
    const ENetAddress address = to_address(peer);
    std::array<char, sizeof "255.255.255.255"> host{};
    enet_address_get_host_ip(&address, host.data(), host.size());
    return {host.data(), address.port};
  }

  void send(std::span<const Datagram> datagrams) override {
    for (const Datagram& datagram : datagrams) {
      if (datagram.peer >= PeerId{id_mark} && datagram.bytes.size() <= max_datagram_bytes) {
        std::ranges::copy(datagram.bytes, scratch_.begin());
        const ENetAddress address = to_address(datagram.peer);
        const ENetBuffer buffer = buffer_of(scratch_.data(), datagram.bytes.size());
        enet_socket_send(socket_, &address, &buffer, 1);  // A failure is one more lost datagram.
      }
    }
  }

  std::vector<Datagram> receive() override {
    std::vector<Datagram> datagrams;
    // An empty datagram reads as 0, like an empty socket. Stopping at one would let a stream of them starve the rest.
    for (int reads = 0; reads < reads_per_receive; ++reads) {
      ENetAddress address{};
      ENetBuffer buffer = buffer_of(scratch_.data(), scratch_.size());
      const int size = enet_socket_receive(socket_, &address, &buffer, 1);  // Negative if it was too long.
      if (size > 0) {
        datagrams.push_back({to_peer(address), Bytes(scratch_.begin(), scratch_.begin() + size)});
      } else if (!readable(0)) {
        break;
      }
    }
    return datagrams;
  }

  void wait(Duration longest) override {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::min<Duration>(longest, 1h)).count();
    if (milliseconds > 0) {
      readable(static_cast<enet_uint32>(milliseconds));
    }
  }

 private:
  /// A signal ends the wait.
  bool readable(enet_uint32 within_milliseconds) {
    enet_uint32 conditions = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    return enet_socket_wait(socket_, &conditions, within_milliseconds) == 0 &&
           (conditions & ENET_SOCKET_WAIT_RECEIVE) != 0;
  }

  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  ENetSocket socket_ = ENET_SOCKET_NULL;
  std::uint16_t port_ = 0;
  std::array<std::uint8_t, max_datagram_bytes> scratch_{};
};

}  // namespace

std::unique_ptr<Transport> open_enet(const Address& local) { return std::make_unique<EnetTransport>(local); }

}  // namespace pawl::net
