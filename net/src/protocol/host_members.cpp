// The host's peers: admitting them, checking them and letting them go.
#include <algorithm>

#include "protocol/host.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {

void Host::receive(Time now, const Datagram& datagram) {
  std::optional<Envelope> envelope = decode(datagram.bytes);
  if (!envelope) {
    return;
  }
  if (const auto* hello = std::get_if<Hello>(&envelope->message)) {
    greet(datagram.peer, *hello);  // A newcomer cannot know the epoch.
  } else if (envelope->epoch != epoch_) {
    return;
  } else if (std::holds_alternative<Goodbye>(envelope->message)) {
    part(datagram.peer);
  } else if (auto* report = std::get_if<Report>(&envelope->message)) {
    if (const auto member = members_.find(datagram.peer); member != members_.end()) {
      member->second.receive(now, std::move(*report));
    } else {
      send(datagram.peer, Goodbye{.reason = Goodbye::Reason::unknown_peer});
    }
  }
}

void Host::greet(PeerId peer, const Hello& hello) {
  if (has_departed(peer)) {
    return;
  }
  if (const auto member = members_.find(peer); member != members_.end()) {
    member->second.greet();
  } else if (const std::optional<Refusal::Reason> reason = objection(hello)) {
    send(peer, Refusal{.build = definition_.build, .reason = *reason});
  } else {
    const std::optional<Seat> seat = hello.spectate ? std::nullopt : free_seat();
    members_.try_emplace(peer, peer == own_peer, hello.name, seat, definition_.rate);
  }
}

std::optional<Refusal::Reason> Host::objection(const Hello& hello) const {
  if (hello.build != definition_.build) {
    return Refusal::Reason::other_build;
  }
  if (over()) {
    return Refusal::Reason::over;
  }
  if (!hello.spectate && !free_seat()) {
    return Refusal::Reason::no_seat;
  }
  // Those who are being told goodbye count too, which bounds the number of members.
  const auto seatless = static_cast<std::size_t>(std::count_if(members_.begin(), members_.end(), [](const auto& entry) {
    return entry.first != own_peer && !entry.second.seat();
  }));
  if (seatless >= tuning::max_spectators + (hello.spectate ? 0 : max_seats)) {
    return Refusal::Reason::no_room;
  }
  return std::nullopt;
}

std::optional<Seat> Host::free_seat() const {
  std::bitset<max_seats> taken;
  for (const auto& [peer, member] : members_) {
    if (member.seat()) {
      taken.set(static_cast<std::size_t>(*member.seat()));
    }
  }
  for (std::size_t seat = 0; seat < max_seats; ++seat) {
    if (!taken[seat]) {
      return static_cast<Seat>(seat);
    }
  }
  return std::nullopt;
}

bool Host::has_departed(PeerId peer) const {
  return std::find(departed_.begin(), departed_.end(), peer) != departed_.end();
}

void Host::part(PeerId peer) {
  if (!has_departed(peer)) {
    departed_.push_front(peer);
    departed_.resize(std::min(departed_.size(), tuning::remembered_departures));
  }
  int answers = 1;  // For a peer that has already gone, in case it missed the first ones.
  if (const auto member = members_.find(peer); member != members_.end()) {
    answers = member->second.dismissed() ? 0 : tuning::last_word_copies;
    vacate(member->second.seat());
    members_.erase(member);
  }
  for (; answers > 0; --answers) {
    send(peer, Goodbye{.reason = Goodbye::Reason::left});
  }
}

void Host::vacate(std::optional<Seat> seat) {
  if (!seat || !playing_[static_cast<std::size_t>(*seat)]) {
    return;
  }
  playing_.reset(static_cast<std::size_t>(*seat));
  // One who goes during the countdown was never there.
  const auto joins = [&](const SeatChange& change) {
    return change.seat == *seat && change.kind == SeatChange::Kind::joined;
  };
  if (std::erase_if(changes_, joins) == 0) {
    changes_.push_back({.kind = SeatChange::Kind::left, .seat = *seat});
  }
}

bool Host::wants_snapshot(Time now) const {
  return !snapshot_ && now >= next_snapshot_ &&
         std::any_of(members_.begin(), members_.end(), [](const auto& entry) { return entry.second.needs_snapshot(); });
}

void Host::offer_snapshot(Time now, TickNumber tick, ByteView snapshot) {
  snapshot_ = std::make_shared<const Bytes>(compress_snapshot(snapshot));
  snapshot_tick_ = tick;
  next_snapshot_ = now + tuning::snapshot_gap;
}

void Host::admit_newcomers() {
  if (snapshot_tick_ < history_.confirmed_tick()) {
    snapshot_.reset();
  }
  for (auto& [peer, member] : members_) {
    if (snapshot_ && member.needs_snapshot()) {
      member.admit(snapshot_tick_, snapshot_);
      for (TickNumber tick = snapshot_tick_; tick < history_.open_tick(); ++tick) {
        member.queue(history_.pieces(tick));
      }
    }
  }
}

void Host::compare_hashes(Time now) {
  if (const auto own = members_.find(own_peer); own != members_.end()) {
    while (const std::optional<Hash> hash = own->second.take_hash()) {
      history_.confirm(*hash);
    }
  }
  TickNumber oldest_needed = history_.confirmed_tick();
  for (auto& [peer, member] : members_) {
    if (member.following()) {
      compare_hashes(now, member);
      oldest_needed = std::min(oldest_needed, member.next_hash_tick());
    }
  }
  history_.forget_hashes_before(oldest_needed);
}

void Host::compare_hashes(Time now, Member& member) {
  for (TickNumber tick = member.next_hash_tick(); history_.hash(tick); ++tick) {
    const std::optional<Hash> hash = member.take_hash();
    if (!hash) {
      return;
    }
    if (hash != history_.hash(tick)) {
      lose(now, member, Loss::Cause::diverged, tick);
      return;
    }
  }
}

void Host::review_members(Time now) {
  const TickNumber open_tick = history_.open_tick();
  for (auto& [peer, member] : members_) {
    if (member.dismissed()) {
      continue;
    }
    if (over() && member.following() && member.next_hash_tick() > open_tick) {
      member.dismiss(now, {phase_ == Phase::ended ? Goodbye::Reason::ended : Goodbye::Reason::stopped, open_tick});
    } else if (member.silent(now)) {
      lose(now, member, Loss::Cause::silent);
    } else if (member.too_slow(now, open_tick)) {
      lose(now, member, Loss::Cause::too_slow);
    }
  }
  std::erase_if(members_, [&](const auto& entry) { return entry.second.forgotten(now); });
}

void Host::lose(Time now, Member& member, Loss::Cause cause, TickNumber tick) {
  losses_.push_back({.cause = cause, .name = member.name(), .seat = member.seat(), .tick = tick});
  vacate(member.seat());
  const Goodbye::Reason reason = cause == Loss::Cause::diverged   ? Goodbye::Reason::diverged
                                 : cause == Loss::Cause::too_slow ? Goodbye::Reason::too_slow
                                                                  : Goodbye::Reason::unknown_peer;
  member.dismiss(now, {reason, tick});
}

Duration Host::longest_round_trip() const {
  Duration longest{};
  for (const auto& [peer, member] : members_) {
    longest = peer != own_peer && member.ready() ? std::max(longest, member.link().round_trip()) : longest;
  }
  return longest;
}

}  // namespace pawl::net
