#include "secure/links.hpp"

#include <algorithm>

#include "secure/sodium.hpp"

namespace pawl::net {

SecureTransport::Links::Links(std::unique_ptr<Transport> inner, const SecureDef& def)
    : inner_(std::move(inner)), key_(def.key), has_password_(def.password.has_value()), version_(def.version) {
  if (def.password) {
    password_.bytes = def.password->hash;
  }
}

std::optional<PublicKey> SecureTransport::Links::public_key_of(PeerId peer) const {
  const auto link = links_.find(peer);
  return link == links_.end() ? std::nullopt : link->second.key;
}

Address SecureTransport::Links::address_of(PeerId peer) const {
  const auto link = links_.find(peer);
  return link == links_.end() ? Address{.port = 0} : inner_->address_of(link->second.route);
}

SecureTransport::Statistics SecureTransport::Links::statistics() const {
  Statistics statistics = statistics_;
  statistics.links = links_.size();
  statistics.half_open = half_open_.size();
  return statistics;
}

void SecureTransport::Links::drop(PeerId peer) {
  const auto link = links_.find(peer);
  if (link == links_.end()) {
    return;
  }
  const PeerId route = link->second.route;
  peers_by_index_.erase(link->second.index);
  dials_.erase(peer);
  failures_.erase(peer);
  links_.erase(link);
  const auto caller = half_open_by_caller_.lower_bound({route, LinkIndex{}});
  if ((caller == half_open_by_caller_.end() || caller->first.first != route) &&
      std::ranges::none_of(links_, [&](const auto& other) { return other.second.route == route; })) {
    inner_->drop(route);
  }
}

void SecureTransport::Links::send(std::span<const Datagram> datagrams) {
  now_ = inner_->now();
  for (const Datagram& datagram : datagrams) {
    const auto found = links_.find(datagram.peer);
    if (found == links_.end() || datagram.bytes.empty() || datagram.bytes.size() > max_payload_bytes) {
      continue;
    }
    Link& link = found->second;
    if (link.channel) {
      outgoing_.push_back({link.route, link.channel->seal(link.remote_index, datagram.bytes)});
      if (dials_.contains(datagram.peer)) {
        want_dial(datagram.peer);
      }
    } else {
      std::vector<Bytes>& queue = want_dial(datagram.peer).queue;
      if (queue.size() == tuning::handshake_queue) {
        queue.erase(queue.begin());
      }
      queue.push_back(datagram.bytes);
    }
  }
  drive_dials();
  flush();
}

std::vector<Datagram> SecureTransport::Links::receive() {
  const std::vector<Datagram> datagrams = inner_->receive();
  now_ = inner_->now();
  const std::uint64_t last_peer = last_peer_;
  std::vector<Datagram> payloads;
  payloads.reserve(datagrams.size());
  for (const Datagram& datagram : datagrams) {
    statistics_.bytes_received += datagram.bytes.size();
    handle(datagram, payloads);
  }
  if (last_peer_ != last_peer) {
    // A new link may have pushed out one that had just spoken.
    std::erase_if(payloads, [&](const Datagram& payload) { return !links_.contains(payload.peer); });
  }
  drive_dials();
  flush();
  forget_silent();
  return payloads;
}

void SecureTransport::Links::wait(Duration longest) {
  now_ = inner_->now();
  for (const auto& [peer, dial] : dials_) {
    longest = std::min(longest, std::max(dial.next_sending, now_) - now_);
  }
  inner_->wait(longest);
}

void SecureTransport::Links::handle(const Datagram& datagram, std::vector<Datagram>& payloads) {
  Reader in(datagram.bytes);
  const auto kind = static_cast<PacketKind>(in.byte());
  const LinkIndex index{read_half_word(in)};
  const Packet packet{datagram.peer, index, datagram.bytes, in.take_rest()};
  if (!in.ok() || index == LinkIndex{} || datagram.bytes.size() > max_datagram_bytes) {
    return;
  }
  switch (kind) {
    case PacketKind::greeting:
      return on_greeting(packet);
    case PacketKind::other_version:
      return on_other_version(packet);
    case PacketKind::cookie:
      return on_cookie(packet);
    case PacketKind::reply:
      return on_reply(packet);
    case PacketKind::proof:
      return on_proof(packet);
    case PacketKind::wrong_password:
      return on_wrong_password(packet);
    case PacketKind::data:
      return on_data(packet, payloads);
    case PacketKind::unknown:
      return on_unknown(packet);
  }
}

void SecureTransport::Links::on_data(const Packet& packet, std::vector<Datagram>& payloads) {
  const auto peer = peers_by_index_.find(packet.index);
  if (peer == peers_by_index_.end()) {
    // Data may overtake the proof.
    if (packet.whole.size() >= secure_overhead_bytes && !half_open_.contains(packet.index)) {
      answer_unknown(packet);
    }
    return;
  }
  Link& link = links_.at(peer->second);
  std::optional<Bytes> payload = link.channel ? link.channel->open(packet.body) : std::nullopt;
  if (!payload) {
    return;
  }
  link.heard = now_;
  if (link.dialled) {
    dials_.erase(peer->second);
  } else if (!same_address(link.route, packet.route)) {
    // Following it at once would let a member aim a snapshot at any address. A new handshake proves the address.
    answer_unknown(packet);
  }
  if (!payload->empty()) {
    payloads.push_back({peer->second, std::move(*payload)});
  }
}

void SecureTransport::Links::answer_unknown(const Packet& packet) {
  outgoing_.push_back({packet.route, start_packet(PacketKind::unknown, packet.index)});
}

LinkIndex SecureTransport::Links::free_index() const {
  LinkIndex index{};
  while (index == LinkIndex{} || peers_by_index_.contains(index) || half_open_.contains(index)) {
    index = LinkIndex{randombytes_random()};
  }
  return index;
}

void SecureTransport::Links::set_index(PeerId peer, Link& link, LinkIndex index) {
  peers_by_index_.erase(std::exchange(link.index, index));
  peers_by_index_[index] = peer;
}

bool SecureTransport::Links::same_address(PeerId route, PeerId other) const {
  return route == other || inner_->address_of(route) == inner_->address_of(other);
}

std::size_t SecureTransport::Links::count_links(bool dialled) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(links_, [&](const auto& link) { return link.second.dialled == dialled; }));
}

void SecureTransport::Links::forget_silent() {
  if (now_ < next_sweep_) {
    return;
  }
  next_sweep_ = now_ + tuning::link_sweep_gap;
  for (auto half_open = half_open_.begin(); half_open != half_open_.end();) {
    half_open = now_ - half_open->second.began > tuning::half_open_lifetime ? forget(half_open) : std::next(half_open);
  }
  for (auto next = links_.begin(); next != links_.end();) {
    const auto& [peer, link] = *next++;
    if (!link.dialled && now_ - link.heard > tuning::link_lifetime) {
      drop(peer);
    }
  }
}

void SecureTransport::Links::flush() {
  if (outgoing_.empty()) {
    return;
  }
  for (const Datagram& datagram : outgoing_) {
    statistics_.bytes_sent += datagram.bytes.size();
  }
  inner_->send(outgoing_);
  outgoing_.clear();
}

}  // namespace pawl::net
