#include "pawl/net/faulty_network.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::net {
namespace {

constexpr std::int64_t million = 1'000'000;
/// What common routers give a flow of UDP.
constexpr Duration nat_memory = std::chrono::seconds(30);
/// On the way to one port or waiting there. Like a socket's buffer, it bounds what a frozen machine piles up.
constexpr std::size_t most_waiting_datagrams = 16384;

/// A peer's id is its port. This bit marks the outer port of a symmetric router.
constexpr std::uint64_t translated = 1U << 16U;

std::uint16_t port_of(PeerId peer) { return static_cast<std::uint16_t>(peer); }

}  // namespace

struct VirtualMachine {
  bool open = false;
  Faults faults{};
  Nat nat = Nat::none;
  /// When it last sent to each peer, if it is behind a router.
  std::map<PeerId, Time> flows{};
  std::set<std::uint16_t> blocked{};
  /// By time of arrival, and then of sending.
  std::multimap<Time, Datagram> arriving{};
  FaultyNetwork::Traffic traffic{};

  std::int32_t drift = 0;
  /// The network's time and this machine's when the drift was set.
  Time drifts_since{};
  Time clock_then{};

  [[nodiscard]] Time clock(Time now) const {
    const Duration passed = now - drifts_since;
    return clock_then + passed + passed / million * drift + passed % million * drift / million;
  }

  [[nodiscard]] PeerId outer_id(std::uint16_t port) const {
    return PeerId{nat == Nat::symmetric ? port | translated : port};
  }

  [[nodiscard]] bool lets_in(Time now, PeerId from) const {
    const auto flow = flows.find(from);
    return nat == Nat::none || (flow != flows.end() && now < flow->second + nat_memory);
  }
};

struct FaultyNetwork::Wires {
  Random random;
  Time now{};
  /// None is ever erased.
  std::map<std::uint16_t, VirtualMachine> machines{};

  bool happens(std::uint32_t percent) { return percent > 0 && random.below(100) < percent; }

  Duration delay(const Faults& end) {
    const auto jitter = random.below(static_cast<std::uint64_t>(end.jitter.count()) + 1);
    return end.delay + Duration(static_cast<Duration::rep>(jitter));
  }

  void carry(VirtualMachine& sender, PeerId from, const Datagram& datagram) {
    if (datagram.bytes.size() > max_datagram_bytes) {
      return;
    }
    sender.traffic.bytes_sent += datagram.bytes.size();
    if (sender.nat != Nat::none) {
      sender.flows[datagram.peer] = now;
    }
    const auto found = machines.find(port_of(datagram.peer));
    if (found == machines.end() || sender.blocked.contains(found->first)) {
      return;
    }
    VirtualMachine& receiver = found->second;
    if (!receiver.open || datagram.peer != receiver.outer_id(found->first) || !receiver.lets_in(now, from)) {
      return;
    }
    const Faults& near = sender.faults;
    const Faults& far = receiver.faults;
    for (int copies = happens(near.duplicate_percent) || happens(far.duplicate_percent) ? 2 : 1; copies > 0; --copies) {
      if (!happens(near.loss_percent) && !happens(far.loss_percent) &&
          receiver.arriving.size() < most_waiting_datagrams) {
        const Time leaves_near = now + delay(near);
        receiver.arriving.emplace(leaves_near + delay(far), Datagram{from, datagram.bytes});
      }
    }
  }
};

class FaultyNetwork::Endpoint final : public Transport {
 public:
  Endpoint(std::shared_ptr<Wires> wires, std::uint16_t port)
      : wires_(std::move(wires)), machine_(wires_->machines[port]), port_(port) {
    machine_.open = true;
  }
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;
  ~Endpoint() override {
    machine_.open = false;
    machine_.arriving.clear();
  }

  [[nodiscard]] Time now() const override { return machine_.clock(wires_->now); }
  [[nodiscard]] std::uint16_t port() const override { return port_; }

  PeerId connect(const Address& address) override {
    if (address.port == 0) {
      throw NetworkError(to_string(address) + ": nobody can listen on port 0");
    }
    return PeerId{address.port};
  }

  [[nodiscard]] Address address_of(PeerId peer) const override {
    return {peer == PeerId{port_of(peer)} ? "127.0.0.1" : "127.0.0.2", port_of(peer)};
  }

  void send(std::span<const Datagram> datagrams) override {
    for (const Datagram& datagram : datagrams) {
      wires_->carry(machine_, machine_.outer_id(port_), datagram);
    }
  }

  std::vector<Datagram> receive() override {
    std::multimap<Time, Datagram>& arriving = machine_.arriving;
    std::vector<Datagram> datagrams;
    for (; !arriving.empty() && arriving.begin()->first <= wires_->now; arriving.erase(arriving.begin())) {
      machine_.traffic.bytes_received += datagrams.emplace_back(std::move(arriving.begin()->second)).bytes.size();
    }
    return datagrams;
  }

  void wait(Duration /*longest*/) override {}

 private:
  std::shared_ptr<Wires> wires_;
  VirtualMachine& machine_;
  std::uint16_t port_;
};

FaultyNetwork::FaultyNetwork(std::uint64_t seed) : wires_(std::make_shared<Wires>(Wires{.random = Random(seed)})) {}

std::unique_ptr<Transport> FaultyNetwork::open(std::uint16_t port) {
  if (port == 0) {
    // One that was never used, if there is any, so that it inherits no faults.
    port = std::numeric_limits<std::uint16_t>::max();
    while (port > 1 && wires_->machines.contains(port)) {
      --port;
    }
  }
  if (wires_->machines[port].open) {
    throw NetworkError("cannot listen: port " + std::to_string(port) + " is in use");
  }
  return std::make_unique<Endpoint>(wires_, port);
}

void FaultyNetwork::set_faults(std::uint16_t port, const Faults& faults) { wires_->machines[port].faults = faults; }

void FaultyNetwork::set_nat(std::uint16_t port, Nat nat) { wires_->machines[port].nat = nat; }

void FaultyNetwork::set_drift(std::uint16_t port, std::int32_t parts_per_million) {
  if (parts_per_million < -million / 10 || parts_per_million > million / 10) {
    throw InputError("a clock may drift by up to 100000 parts per million, not " + std::to_string(parts_per_million));
  }
  VirtualMachine& machine = wires_->machines[port];
  machine.clock_then = machine.clock(wires_->now);
  machine.drifts_since = wires_->now;
  machine.drift = parts_per_million;
}

void FaultyNetwork::block(std::uint16_t from, std::uint16_t to) { wires_->machines[from].blocked.insert(to); }

void FaultyNetwork::heal() {
  for (auto& [port, machine] : wires_->machines) {
    machine.blocked.clear();
  }
}

FaultyNetwork::Traffic FaultyNetwork::traffic(std::uint16_t port) const {
  const auto machine = wires_->machines.find(port);
  return machine == wires_->machines.end() ? Traffic{} : machine->second.traffic;
}

Time FaultyNetwork::now() const { return wires_->now; }

void FaultyNetwork::advance(Duration duration) { wires_->now += std::max(duration, Duration(0)); }

}  // namespace pawl::net
