// Secure transports on a network in memory, with a tap on each one's wire.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <utility>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "secure/secure_transport.hpp"

namespace pawl::net {

/// Records what passes, and lets a test add datagrams or move the machine to another port.
class Tap final : public Transport {
 public:
  explicit Tap(std::unique_ptr<Transport> endpoint) : inner(std::move(endpoint)) {}

  [[nodiscard]] Time now() const override { return inner->now(); }
  [[nodiscard]] std::uint16_t port() const override { return inner->port(); }
  PeerId connect(const Address& address) override { return inner->connect(address); }
  [[nodiscard]] Address address_of(PeerId peer) const override { return inner->address_of(peer); }
  void wait(Duration /*longest*/) override {}

  void send(std::span<const Datagram> datagrams) override {
    sent.insert(sent.end(), datagrams.begin(), datagrams.end());
    inner->send(datagrams);
  }

  std::vector<Datagram> receive() override {
    std::vector<Datagram> datagrams = inner->receive();
    return meddle ? meddle(std::move(datagrams)) : datagrams;
  }

  std::unique_ptr<Transport> inner;
  std::vector<Datagram> sent;
  std::function<std::vector<Datagram>(std::vector<Datagram>)> meddle;
};

struct Machine {
  Tap* tap = nullptr;
  std::unique_ptr<SecureTransport> secure;
  std::vector<Datagram> received{};

  [[nodiscard]] Address address() const { return {"127.0.0.1", tap->port()}; }
  void send(PeerId peer, Bytes bytes) const {
    const Datagram datagram{peer, std::move(bytes)};
    secure->send({&datagram, 1});
  }
};

class SecureBench {
 public:
  static constexpr Duration step = std::chrono::milliseconds(10);

  explicit SecureBench(std::uint64_t seed = 1) : network(seed) {}

  Machine& add(std::uint16_t port, const SecureDef& def) {
    auto tap = std::make_unique<Tap>(network.open(port));
    Tap* kept = tap.get();
    return machines_.emplace_back(Machine{kept, std::make_unique<SecureTransport>(std::move(tap), def)});
  }

  Machine& add(std::uint16_t port, std::string_view password = {}) {
    return add(port, {Key::from_seed(port), hash_password(password, Password::Cost::least)});
  }

  void remove(const Machine& machine) {
    machines_.remove_if([&](const Machine& other) { return &other == &machine; });
  }

  void run(Duration duration, const std::function<void()>& each_step = {}) {
    for (const Time end = network.now() + duration; network.now() < end;) {
      if (each_step) {
        each_step();
      }
      network.advance(step);
      for (Machine& machine : machines_) {
        for (Datagram& datagram : machine.secure->receive()) {
          machine.received.push_back(std::move(datagram));
        }
      }
    }
  }

  FaultyNetwork network;

 private:
  std::list<Machine> machines_;
};

}  // namespace pawl::net
