// ENet gives connections, checksums and portable sockets. Every packet goes unsequenced: the protocol repeats what
// matters sooner than ENet's retransmission would, and keeps its own timers.
#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <map>
#include <system_error>

#include "pawl/net/transport.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

/// Twice the peers of a full match, since those who have gone keep their slots for a while.
constexpr std::size_t peer_slots = 256;
constexpr Duration forget_after = 30s;
constexpr enet_uint32 udp_payload_bytes = 1196;
constexpr std::size_t waiting_bytes_per_peer = std::size_t{4} << 20;
/// A flood must not keep `receive` from returning.
constexpr int events_per_receive = 8192;
constexpr int errors_per_receive = 64;
/// ENet's handshake first waits this long, then doubles it. Its own 500 ms leaves too few tries on a lossy link.
constexpr enet_uint32 first_retry_ms = 100;
constexpr enet_uint32 one_hour_ms = 3'600'000;

void start_enet() {
  static const bool started = [] {
    enet_crc32(nullptr, 0);  // It fills its table on first use, without a lock.
    return enet_initialize() == 0;
  }();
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

class EnetTransport final : public Transport {
 public:
  explicit EnetTransport(const Address& local) {
    start_enet();
    const ENetAddress address = resolve(local);
    host_.reset(enet_host_create(&address, peer_slots, 1, 0, 0));
    if (!host_) {
      const int error = errno;
      throw NetworkError(to_string(local) + ": cannot listen: " + listening_problem(error));
    }
    host_->checksum = enet_crc32;
    host_->mtu = udp_payload_bytes;
    host_->maximumPacketSize = max_datagram_bytes;
    host_->maximumWaitingData = waiting_bytes_per_peer;
    for (ENetPeer& slot : std::span(host_->peers, host_->peerCount)) {
      clear(slot);
    }
  }

  [[nodiscard]] Time now() const override {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - opened_);
  }

  [[nodiscard]] std::uint16_t port() const override { return host_->address.port; }

  PeerId connect(const Address& address) override {
    const ENetAddress resolved = resolve(address);
    ENetPeer* slot = enet_host_connect(host_.get(), &resolved, 1, 0);
    if (slot == nullptr) {
      throw NetworkError(to_string(address) + ": cannot connect: too many connections are open");
    }
    return adopt(*slot);
  }

  [[nodiscard]] Address address_of(PeerId peer) const override {
    const auto found = peers_.find(peer);
    std::array<char, 16> host{};
    if (found == peers_.end() ||
        enet_address_get_host_ip(&found->second.slot->address, host.data(), host.size()) != 0) {
      return {.port = 0};
    }
    return {host.data(), found->second.slot->address.port};
  }

  void send(std::span<const Datagram> datagrams) override {
    PeerId previous{};
    for (const Datagram& datagram : datagrams) {
      const auto peer = peers_.find(datagram.peer);
      if (peer == peers_.end()) {
        continue;
      }
      if (datagram.peer == previous) {
        enet_host_flush(host_.get());  // ENet would join them, and copies that are lost together are no use.
      }
      previous = datagram.peer;
      ENetPacket* packet =
          enet_packet_create(datagram.bytes.data(), datagram.bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
      if (packet != nullptr && enet_peer_send(peer->second.slot, 0, packet) != 0) {
        enet_packet_destroy(packet);
      }
    }
    enet_host_flush(host_.get());
  }

  std::vector<Datagram> receive() override {
    std::vector<Datagram> datagrams;
    ENetEvent event{};
    for (int events = 0, errors = 0; events < events_per_receive && errors < errors_per_receive; ++events) {
      const int result = enet_host_service(host_.get(), &event, 0);
      if (result == 0) {
        break;
      }
      if (result < 0) {
        ++errors;  // One oversized or unsendable datagram; the socket still works.
      } else {
        handle(event, datagrams);
      }
    }
    forget_silent_peers();
    return datagrams;
  }

  void wait(Duration longest) override {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::min<Duration>(longest, 1h)).count();
    if (milliseconds > 0) {
      enet_uint32 conditions = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
      enet_socket_wait(host_->socket, &conditions, static_cast<enet_uint32>(milliseconds));
    }
  }

 private:
  struct Peer {
    ENetPeer* slot = nullptr;
    Time heard{};
  };

  static void clear(ENetPeer& slot) {
    enet_peer_reset(&slot);  // Also takes over the host's MTU.
    slot.roundTripTime = first_retry_ms;
  }

  PeerId adopt(ENetPeer& slot) {
    enet_peer_timeout(&slot, 0, one_hour_ms, one_hour_ms);
    enet_peer_ping_interval(&slot, std::numeric_limits<enet_uint32>::max());
    const PeerId id{++last_id_};
    ids_[&slot] = id;
    peers_[id] = {&slot, now()};
    return id;
  }

  void handle(const ENetEvent& event, std::vector<Datagram>& datagrams) {
    const auto id = ids_.find(event.peer);
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      if (id != ids_.end()) {
        peers_.at(id->second).heard = now();
        datagrams.push_back({id->second, Bytes(event.packet->data, event.packet->data + event.packet->dataLength)});
      }
      enet_packet_destroy(event.packet);
    } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // Or ENet drops packets whenever the round trip rises. Changing it any sooner fails the handshake.
      event.peer->packetThrottleDeceleration = 0;
      if (id == ids_.end()) {
        adopt(*event.peer);
      }
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT && id != ids_.end()) {
      peers_.erase(id->second);
      ids_.erase(id);
    }
  }

  // ENet's own disconnection is never used, because it discards the packets that arrive just before it.
  void forget_silent_peers() {
    const Time limit = now() - forget_after;
    for (auto peer = peers_.begin(); peer != peers_.end();) {
      if (peer->second.heard < limit) {
        clear(*peer->second.slot);
        ids_.erase(peer->second.slot);
        peer = peers_.erase(peer);
      } else {
        ++peer;
      }
    }
  }

  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{nullptr, enet_host_destroy};
  std::map<PeerId, Peer> peers_;
  std::map<const ENetPeer*, PeerId> ids_;
  std::uint64_t last_id_ = 0;
};

}  // namespace

std::unique_ptr<Transport> open_enet(const Address& local) { return std::make_unique<EnetTransport>(local); }

}  // namespace pawl::net
