#include "secure/channel.hpp"

#include <algorithm>

#include "secure/secure_transport.hpp"

namespace pawl::net {

static_assert(secure_overhead_bytes == packet_header_bytes + sizeof(std::uint32_t) + tag_bytes);

std::uint64_t ReplayWindow::widen(std::uint32_t low_bits) const {
  constexpr std::uint64_t half_range = std::uint64_t{1} << 31;
  const std::uint64_t lowest = next_ - std::min(next_, half_range);
  return lowest + static_cast<std::uint32_t>(low_bits - lowest);
}

bool ReplayWindow::is_new(std::uint64_t counter) const {
  if (counter >= next_) {
    return true;
  }
  const std::uint64_t age = next_ - 1 - counter;
  return age < seen_.size() && !seen_[static_cast<std::size_t>(age)];
}

void ReplayWindow::add(std::uint64_t counter) {
  if (counter >= next_) {
    seen_ <<= static_cast<std::size_t>(std::min<std::uint64_t>(counter + 1 - next_, seen_.size()));
    next_ = counter + 1;
  }
  seen_.set(static_cast<std::size_t>(next_ - 1 - counter));
}

Bytes Channel::seal(LinkIndex receiver, ByteView payload) {
  Bytes packet = start_packet(PacketKind::data, receiver, payload.size() + secure_overhead_bytes);
  put_half_word(packet, static_cast<std::uint32_t>(sent_));
  encrypt(packet, sending_, sent_++, {}, payload);
  return packet;
}

std::optional<Bytes> Channel::open(ByteView body) {
  Reader in(body);
  const std::uint64_t counter = window_.widen(read_half_word(in));
  if (!window_.is_new(counter)) {
    return std::nullopt;
  }
  std::optional<Bytes> payload = decrypt(receiving_, counter, {}, in.take_rest());
  if (payload) {
    window_.add(counter);
  }
  return payload;
}

}  // namespace pawl::net
