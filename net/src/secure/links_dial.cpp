#include <algorithm>
#include <string>

#include "secure/links.hpp"
#include "secure/sodium.hpp"

namespace pawl::net {

using Cause = SecureFailure::Cause;

PeerId SecureTransport::Links::connect(const Address& address, const std::optional<PublicKey>& expected) {
  if (count_links(true) >= tuning::most_links) {
    throw NetworkError(to_string(address) + ": cannot connect: " + std::to_string(tuning::most_links) +
                       " links are open already");
  }
  Link link{.route = inner_->connect(address), .dialled = true, .key = expected};
  randombytes_buf(&link.name, sizeof link.name);
  const PeerId peer{++last_peer_};
  links_.emplace(peer, link);
  now_ = inner_->now();
  want_dial(peer);
  drive_dials();
  flush();
  return peer;
}

std::vector<SecureFailure> SecureTransport::Links::take_failures() {
  std::vector<SecureFailure> failures;
  failures.reserve(failures_.size());
  for (const auto& [peer, failure] : failures_) {
    failures.push_back(failure);
  }
  failures_.clear();
  return failures;
}

SecureTransport::Links::Dial& SecureTransport::Links::want_dial(PeerId peer) {
  const auto [dial, is_new] = dials_.try_emplace(peer);
  if (is_new) {
    dial->second.next_sending = std::max(now_, links_.at(peer).earliest_dial);
  }
  dial->second.wanted = now_;
  return dial->second;
}

void SecureTransport::Links::drive_dials() {
  for (auto next = dials_.begin(); next != dials_.end();) {
    auto& [peer, dial] = *next++;
    if (now_ < dial.next_sending) {
      continue;
    }
    if (now_ - dial.wanted > tuning::handshake_patience) {
      close_channel(peer);
      continue;
    }
    Link& link = links_.at(peer);
    if (dial.stage == Dial::Stage::waiting) {
      begin_greeting(peer, link, dial);
    }
    outgoing_.push_back({link.route, dial.message});
    const bool young = now_ - dial.began < tuning::handshake_quick_period;
    dial.next_sending = now_ + (young ? tuning::handshake_quick_retry : tuning::handshake_slow_retry);
  }
}

void SecureTransport::Links::begin_greeting(PeerId peer, Link& link, Dial& dial) {
  set_index(peer, link, free_index());
  ++link.attempt;
  link.earliest_dial = now_ + tuning::handshake_gap;
  dial.stage = Dial::Stage::greeting;
  dial.began = now_;
  dial.message = start_packet(PacketKind::greeting, link.index);
  put_raw(dial.message, greeting_magic);
  put_half_word(dial.message, version_);
  dial.handshake.emplace(dial.message);
  put_raw(dial.message, Tag{});
  dial.handshake->write_greeting(dial.message, Key::generate());
  dial.message.resize(greeting_bytes);
}

std::optional<PeerId> SecureTransport::Links::dial_at(LinkIndex index, Dial::Stage stage) const {
  const auto peer = peers_by_index_.find(index);
  const auto dial = peer == peers_by_index_.end() ? dials_.end() : dials_.find(peer->second);
  return dial != dials_.end() && dial->second.stage == stage ? std::optional(dial->first) : std::nullopt;
}

void SecureTransport::Links::on_other_version(const Packet& packet) {
  const std::optional<PeerId> peer = dial_at(packet.index, Dial::Stage::greeting);
  Reader in(packet.body);
  const std::uint32_t version = read_half_word(in);
  if (peer && in.ok() && in.at_end() && version != version_) {
    fail({*peer, Cause::other_version, version});
  }
}

void SecureTransport::Links::on_cookie(const Packet& packet) {
  const std::optional<PeerId> peer = dial_at(packet.index, Dial::Stage::greeting);
  if (peer && packet.body.size() == tag_bytes) {
    std::ranges::copy(packet.body, &dials_.at(*peer).message[preamble_bytes]);
  }
}

void SecureTransport::Links::on_reply(const Packet& packet) {
  const std::optional<PeerId> peer = dial_at(packet.index, Dial::Stage::greeting);
  if (!peer) {
    return;
  }
  Link& link = links_.at(*peer);
  Dial& dial = dials_.at(*peer);
  Handshake handshake = *dial.handshake;
  const Bytes payload = handshake.read_reply(packet.body).value_or(Bytes{});
  Reader in(payload);
  const LinkIndex remote_index{read_half_word(in)};
  const bool wants_password = in.flag();
  if (!in.ok() || !in.at_end()) {
    return;
  }
  // Both checks come before this side shows its key, or anything made from the password.
  if (link.key && *link.key != handshake.remote_key()) {
    return fail({*peer, Cause::wrong_key});
  }
  if (wants_password != has_password_) {
    return fail({*peer, wants_password ? Cause::missing_password : Cause::unexpected_password});
  }

  const Tag refusal_tag = handshake.refusal_tag();
  Bytes identity;
  put_word(identity, link.name);
  put_word(identity, link.attempt);
  Bytes proof = start_packet(PacketKind::proof, remote_index);
  if (!handshake.write_proof(proof, key_, password_, identity)) {
    return;
  }
  link.key = handshake.remote_key();
  link.remote_index = remote_index;
  link.channel = handshake.split(true);
  outgoing_.push_back({link.route, proof});
  for (const Bytes& queued : dial.queue) {
    outgoing_.push_back({link.route, link.channel->seal(remote_index, queued)});
  }
  dial = {.stage = Dial::Stage::proving,
          .message = std::move(proof),
          .refusal_tag = refusal_tag,
          .began = now_,
          .next_sending = now_ + tuning::handshake_quick_retry,
          .wanted = dial.wanted};
}

void SecureTransport::Links::on_wrong_password(const Packet& packet) {
  const std::optional<PeerId> peer = dial_at(packet.index, Dial::Stage::proving);
  if (peer && matches(dials_.at(*peer).refusal_tag, packet.body)) {
    fail({*peer, Cause::wrong_password});
  }
}

void SecureTransport::Links::on_unknown(const Packet& packet) {
  const auto link = std::ranges::find_if(links_, [&](const auto& entry) {
    return entry.second.dialled && entry.second.channel && entry.second.remote_index == packet.index;
  });
  if (link != links_.end() && packet.body.empty()) {
    // Only the caller's interest prolongs a handshake, or two sides that cannot agree would go on for ever.
    const auto dial = dials_.find(link->first);
    const Time wanted = dial == dials_.end() ? now_ : dial->second.wanted;
    close_channel(link->first);
    want_dial(link->first).wanted = wanted;
  }
}

void SecureTransport::Links::close_channel(PeerId peer) {
  links_.at(peer).channel.reset();
  dials_.erase(peer);
}

void SecureTransport::Links::fail(const SecureFailure& failure) {
  close_channel(failure.peer);
  links_.at(failure.peer).earliest_dial = now_ + tuning::handshake_gap_after_failure;
  failures_[failure.peer] = failure;
}

}  // namespace pawl::net
