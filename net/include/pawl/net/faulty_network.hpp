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

/// Only ports tell its machines apart. It and its transports belong to one thread.
class FaultyNetwork {
 public:
  explicit FaultyNetwork(std::uint64_t seed);

  /// Port 0 takes any free port; a taken one throws NetworkError. The transport's `wait` returns at once.
  std::unique_ptr<Transport> open(std::uint16_t port = 0);
  /// For all that this port sends and receives from now on. A datagram suffers the faults of both of its ends.
  void set_faults(std::uint16_t port, const Faults& faults);

  [[nodiscard]] Time now() const;
  /// Nothing else makes time pass.
  void advance(Duration duration);

 private:
  struct Wires;
  class Endpoint;
  std::shared_ptr<Wires> wires_;
};

}  // namespace pawl::net
