#include <algorithm>

#include "secure/links.hpp"

namespace pawl::net {

void SecureTransport::Links::on_greeting(const Packet& packet) {
  Reader in(packet.body);
  in.require(std::ranges::equal(in.take(greeting_magic.size()), greeting_magic));
  const std::uint32_t version = read_half_word(in);
  if (in.ok() && version != version_) {
    Bytes answer = start_packet(PacketKind::other_version, packet.index);
    put_half_word(answer, version_);
    outgoing_.push_back({packet.route, std::move(answer)});
    return;
  }
  const ByteView cookie = in.take(tag_bytes);
  const ByteView message = in.take(key_bytes + tag_bytes);
  if (!in.ok() || packet.whole.size() != greeting_bytes) {
    return;
  }
  if (const auto known = half_open_by_caller_.find({packet.route, packet.index}); known != half_open_by_caller_.end()) {
    outgoing_.push_back({packet.route, half_open_.at(known->second).reply});
    return;
  }
  const Address sender = inner_->address_of(packet.route);
  const Gate::Verdict verdict = gate_.judge_greeting(now_, sender, cookie);
  if (verdict == Gate::Verdict::answer) {
    answer_greeting(packet, message);
  } else if (verdict == Gate::Verdict::send_cookie) {
    Bytes answer = start_packet(PacketKind::cookie, packet.index);
    put_raw(answer, gate_.cookie(now_, sender));
    outgoing_.push_back({packet.route, std::move(answer)});
  }
}

void SecureTransport::Links::answer_greeting(const Packet& packet, ByteView message) {
  HalfOpen half_open{.handshake = Handshake(packet.whole.first(preamble_bytes)),
                     .caller = {packet.route, packet.index},
                     .reply = start_packet(PacketKind::reply, packet.index),
                     .began = now_,
                     .serial = ++greetings_answered_};
  const LinkIndex index = free_index();
  Bytes payload;
  put_half_word(payload, static_cast<std::uint32_t>(index));
  put_number(payload, has_password_ ? 1 : 0);
  if (!half_open.handshake.read_greeting(message) ||
      !half_open.handshake.write_reply(half_open.reply, Key::generate(), key_, payload)) {
    return;
  }
  if (half_open_.size() >= tuning::most_half_open) {
    forget(std::ranges::min_element(half_open_, {}, [](const auto& entry) { return entry.second.serial; }));
  }
  outgoing_.push_back({packet.route, half_open.reply});
  half_open_by_caller_[half_open.caller] = index;
  half_open_.emplace(index, std::move(half_open));
}

void SecureTransport::Links::on_proof(const Packet& packet) {
  if (packet.whole.size() != proof_bytes) {
    return;
  }
  const auto found = half_open_.find(packet.index);
  if (found == half_open_.end()) {
    return repeat_acceptance(packet);
  }
  HalfOpen& half_open = found->second;
  // Only the address that the reply went to is proven.
  if (!same_address(half_open.caller.first, packet.route)) {
    return answer_unknown(packet);
  }
  if (half_open.refused) {
    return refuse_password(half_open);
  }
  const Address sender = inner_->address_of(packet.route);
  Handshake handshake = half_open.handshake;
  if (!gate_.may_guess(now_, sender) || !handshake.read_proof_key(packet.body)) {
    return;
  }
  const std::optional<Bytes> payload = handshake.read_proof_payload(packet.body, password_);
  if (!payload && has_password_) {
    gate_.count_wrong_guess(now_, sender);
    half_open.refused = true;
    return refuse_password(half_open);
  }
  const LinkIndex remote_index = half_open.caller.second;
  forget(found);
  if (payload) {
    accept(packet, remote_index, handshake, *payload);
  }
}

void SecureTransport::Links::repeat_acceptance(const Packet& packet) {
  const auto peer = peers_by_index_.find(packet.index);
  if (peer == peers_by_index_.end()) {
    return answer_unknown(packet);
  }
  Link& link = links_.at(peer->second);
  if (link.dialled || !same_address(link.route, packet.route)) {
    return answer_unknown(packet);
  }
  outgoing_.push_back({link.route, link.channel->seal(link.remote_index, {})});
}

void SecureTransport::Links::refuse_password(const HalfOpen& half_open) {
  Bytes answer = start_packet(PacketKind::wrong_password, half_open.caller.second);
  put_raw(answer, half_open.handshake.refusal_tag());
  outgoing_.push_back({half_open.caller.first, std::move(answer)});
}

void SecureTransport::Links::accept(const Packet& packet, LinkIndex remote_index, const Handshake& handshake,
                                    ByteView payload) {
  Reader in(payload);
  const std::uint64_t name = in.word();
  const std::uint64_t attempt = in.word();
  const PeerId peer = accepted_link(handshake.remote_key(), name);
  Link& link = links_.at(peer);
  if (link.channel && attempt <= link.attempt) {
    return;
  }
  link.route = packet.route;
  link.attempt = attempt;
  link.remote_index = remote_index;
  link.channel = handshake.split(false);
  link.heard = now_;
  set_index(peer, link, packet.index);
  repeat_acceptance(packet);
}

PeerId SecureTransport::Links::accepted_link(const PublicKey& key, std::uint64_t name) {
  const auto known = std::ranges::find_if(links_, [&](const auto& entry) {
    return !entry.second.dialled && entry.second.name == name && entry.second.key == key;
  });
  if (known != links_.end()) {
    return known->first;
  }
  if (count_links(false) >= tuning::most_links) {
    drop(std::ranges::min_element(links_, {}, [](const auto& entry) {
           return entry.second.dialled ? Time::max() : entry.second.heard;
         })->first);
  }
  const PeerId peer{++last_peer_};
  links_.emplace(peer, Link{.key = key, .name = name});
  return peer;
}

SecureTransport::Links::HalfOpens::iterator SecureTransport::Links::forget(HalfOpens::iterator half_open) {
  half_open_by_caller_.erase(half_open->second.caller);
  return half_open_.erase(half_open);
}

}  // namespace pawl::net
