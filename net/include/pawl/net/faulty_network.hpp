// A network in memory, on virtual time: an hour of bad links takes seconds, and one seed repeats it exactly.
#pragma once

#include <cstdint>
#include <memory>

#include "pawl/net/transport.hpp"

namespace pawl::net {

/// What happens to each datagram on its way.
struct Faults {
  /// One way.
  Duration delay{};
  /// Up to this much more, drawn for each datagram, which also reorders them.
  Duration jitter{};
  std::uint32_t loss_percent = 0;
  std::uint32_t duplicate_percent = 0;
};

/// A router in front of a machine.
enum class Nat : std::uint8_t {
  none,
  /// It lets in only those to whom the machine has sent in the last 30 s. Two that dial each other get through.
  filtering,
  /// It also sends from another port than the machine listens on, so the machine can never be dialled.
  symmetric,
};

/// Only ports tell its machines apart, and what is set for a port lasts across its users. To freeze a machine, stop
/// polling it; to crash it, destroy its transport. The network and its transports belong to one thread.
class FaultyNetwork {
 public:
  /// Of datagrams, without the headers of UDP and IP.
  struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
  };

  explicit FaultyNetwork(std::uint64_t seed);

  /// Port 0 takes any free port; a taken one throws NetworkError. The transport's `wait` returns at once.
  std::unique_ptr<Transport> open(std::uint16_t port = 0);

  /// For all that this port sends and receives from now on. A datagram suffers the faults of both of its ends.
  void set_faults(std::uint16_t port, const Faults& faults);
  void set_nat(std::uint16_t port, Nat nat);
  /// The port's clock runs fast or slow from now on. Throws InputError beyond a tenth.
  void set_drift(std::uint16_t port, std::int32_t parts_per_million);
  /// Nothing that is sent from now on gets from the one to the other. The way back stays as it is.
  void block(std::uint16_t from, std::uint16_t to);
  /// Lifts every block.
  void heal();

  [[nodiscard]] Traffic traffic(std::uint16_t port) const;
  [[nodiscard]] Time now() const;
  /// Nothing else makes time pass.
  void advance(Duration duration);

 private:
  struct Wires;
  class Endpoint;
  std::shared_ptr<Wires> wires_;
};

}  // namespace pawl::net
