#include "pawl/net/faulty_network.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::net {

struct FaultyNetwork::Wires {
  struct Machine {
    PeerId id{};
    /// By time of arrival, and then of sending.
    std::multimap<Time, Datagram> arriving{};
  };

  Random random;
  Time now{};
  std::map<std::uint16_t, Machine> machines{};
  std::map<std::uint16_t, Faults> faults{};
  std::uint64_t opened = 0;

  /// A peer's id is its port, under a count that tells the port's users apart. Count 0 means whoever has the port.
  static std::uint16_t port_of(PeerId peer) { return static_cast<std::uint16_t>(peer); }

  bool happens(std::uint32_t percent) { return percent > 0 && random.below(100) < percent; }

  Duration delay(const Faults& end) {
    const auto jitter = random.below(static_cast<std::uint64_t>(end.jitter.count()) + 1);
    return end.delay + Duration(static_cast<Duration::rep>(jitter));
  }

  void carry(PeerId from, const Datagram& datagram) {
    const auto machine = machines.find(port_of(datagram.peer));
    if (machine == machines.end() || datagram.bytes.size() > max_datagram_bytes ||
        (datagram.peer != machine->second.id && datagram.peer != PeerId{machine->first})) {
      return;
    }
    const Faults& near = faults[port_of(from)];
    const Faults& far = faults[machine->first];
    for (int copies = happens(near.duplicate_percent) || happens(far.duplicate_percent) ? 2 : 1; copies > 0; --copies) {
      if (!happens(near.loss_percent) && !happens(far.loss_percent)) {
        const Time leaves_near = now + delay(near);
        machine->second.arriving.emplace(leaves_near + delay(far), Datagram{from, datagram.bytes});
      }
    }
  }
};

class FaultyNetwork::Endpoint final : public Transport {
 public:
  Endpoint(std::shared_ptr<Wires> wires, std::uint16_t port)
      : wires_(std::move(wires)), id_(PeerId{++wires_->opened << 16 | port}) {
    wires_->machines[port].id = id_;
  }
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;
  ~Endpoint() override { wires_->machines.erase(port()); }

  [[nodiscard]] Time now() const override { return wires_->now; }
  [[nodiscard]] std::uint16_t port() const override { return Wires::port_of(id_); }

  PeerId connect(const Address& address) override {
    dialled_.push_back(address.port);
    return PeerId{address.port};
  }

  [[nodiscard]] Address address_of(PeerId peer) const override { return {"127.0.0.1", Wires::port_of(peer)}; }

  void send(std::span<const Datagram> datagrams) override {
    for (const Datagram& datagram : datagrams) {
      wires_->carry(id_, datagram);
    }
  }

  std::vector<Datagram> receive() override {
    std::multimap<Time, Datagram>& arriving = wires_->machines[port()].arriving;
    std::vector<Datagram> datagrams;
    for (; !arriving.empty() && arriving.begin()->first <= wires_->now; arriving.erase(arriving.begin())) {
      Datagram& datagram = datagrams.emplace_back(std::move(arriving.begin()->second));
      const std::uint16_t from = Wires::port_of(datagram.peer);
      if (std::find(dialled_.begin(), dialled_.end(), from) != dialled_.end()) {
        datagram.peer = PeerId{from};
      }
    }
    return datagrams;
  }

  void wait(Duration /*longest*/) override {}

 private:
  std::shared_ptr<Wires> wires_;
  PeerId id_;
  std::vector<std::uint16_t> dialled_;
};

FaultyNetwork::FaultyNetwork(std::uint64_t seed) : wires_(std::make_shared<Wires>(Wires{.random = Random(seed)})) {}

std::unique_ptr<Transport> FaultyNetwork::open(std::uint16_t port) {
  if (port == 0) {
    port = std::numeric_limits<std::uint16_t>::max();
    while (port > 1 && (wires_->machines.contains(port) || wires_->faults.contains(port))) {
      --port;
    }
  }
  if (wires_->machines.contains(port)) {
    throw NetworkError("cannot listen: port " + std::to_string(port) + " is in use");
  }
  return std::make_unique<Endpoint>(wires_, port);
}

void FaultyNetwork::set_faults(std::uint16_t port, const Faults& faults) { wires_->faults[port] = faults; }

Time FaultyNetwork::now() const { return wires_->now; }

void FaultyNetwork::advance(Duration duration) { wires_->now += std::max(duration, Duration(0)); }

}  // namespace pawl::net
