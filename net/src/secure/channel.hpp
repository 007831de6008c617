#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "secure/packet.hpp"
#include "secure/secure_tuning.hpp"

namespace pawl::net {

/// Remembers which of the latest counters have been seen. Older ones count as seen.
class ReplayWindow {
 public:
  /// The counter with these low bits that is nearest to the next expected.
  [[nodiscard]] std::uint64_t widen(std::uint32_t low_bits) const;
  [[nodiscard]] bool is_new(std::uint64_t counter) const;
  void add(std::uint64_t counter);

 private:
  std::uint64_t next_ = 0;
  /// Bit n stands for next_ - 1 - n.
  std::bitset<tuning::replay_window> seen_;
};

/// The keys that one handshake gave, one for each direction.
class Channel {
 public:
  Channel(const Secret& sending, const Secret& receiving) : sending_(sending), receiving_(receiving) {}

  /// A whole data packet.
  Bytes seal(LinkIndex receiver, ByteView payload);
  /// Takes what follows a data packet's header. Gives nothing for a forgery or a repeat.
  std::optional<Bytes> open(ByteView body);

 private:
  Secret sending_;
  Secret receiving_;
  std::uint64_t sent_ = 0;
  ReplayWindow window_;
};

}  // namespace pawl::net
