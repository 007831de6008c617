// The host's peers: hearing them, checking them and letting them go.
#include <algorithm>

#include "protocol/host.hpp"

namespace pawl::net {

const Member* Host::find(const PublicKey& key) const {
  const auto found = members_.find(key);
  return found == members_.end() || found->second.dismissed() ? nullptr : &found->second;
}

Member* Host::find(const PublicKey& key) {
  const auto found = members_.find(key);
  return found == members_.end() || found->second.dismissed() ? nullptr : &found->second;
}

void Host::receive(Time now, const Sender& sender, ByteView datagram) {
  std::optional<Envelope> envelope = decode(datagram);
  if (!envelope || envelope->header.epoch > epoch_ || (abdicated_ && sender.peer != own_peer)) {
    return;
  }
  const Header& header = envelope->header;
  if (const auto* hello = std::get_if<Hello>(&envelope->message)) {
    greet(now, sender, *hello);
    return;
  }
  if ((sender.peer == own_peer) != (sender.key == key_)) {
    return;
  }
  if (const auto* goodbye = std::get_if<Goodbye>(&envelope->message)) {
    part(now, sender, goodbye->run);
    return;
  }
  if (header.epoch != epoch_) {
    return;
  }
  const auto known = members_.find(sender.key);
  if (known == members_.end() || !known->second.had_visit(header.visit)) {
    if (std::holds_alternative<Report>(envelope->message)) {
      send(sender.peer, header, Forgotten{});
    }
    return;
  }
  Member& member = known->second;
  member.heard_on(sender.peer);
  if (!member.dismissed() && header.visit == member.header(epoch_).visit) {
    member.receive(now, header.feed, std::move(envelope->message));
    read_notes(now, sender.key, member);
  }
}

std::optional<Refusal::Reason> Host::retirement(const PublicKey& key, Run run) const {
  const auto found = std::find_if(retired_.begin(), retired_.end(),
                                  [&](const Retirement& old) { return old.run == run && old.key == key; });
  return found == retired_.end() ? std::nullopt : std::optional(found->reason);
}

void Host::retire(Time now, const PublicKey& key, Run run, Refusal::Reason reason) {
  if (!retirement(key, run)) {
    retired_.push_front({key, run, reason, now});
    retired_.resize(std::min(retired_.size(), tuning::remembered_runs));
  }
}

void Host::part(Time now, const Sender& sender, Run run) {
  int answers = 1;  // For a peer that has already gone, in case it missed the first ones.
  const auto known = members_.find(sender.key);
  const std::optional<Run> current = known == members_.end() ? std::nullopt : known->second.run();
  if (current ? current == run : !retirement(sender.key, run)) {
    if (known != members_.end()) {
      answers = known->second.dismissed() ? 0 : tuning::last_word_copies;
      members_.erase(known);
    }
    seating_.remove(sender.key);
    if (sender.key == key_ && !over()) {
      abdicate();
    }
  }
  retire(now, sender.key, run, Refusal::Reason::over);
  for (; answers > 0; --answers) {
    send(sender.peer, {epoch_}, Goodbye{run});
  }
}

bool Host::kick(Time now, const PublicKey& key) {
  if (key == key_ || roster().find(key) == nullptr) {
    return false;
  }
  lose(now, key, Loss::Cause::kicked);
  return true;
}

// Nobody is let go while the host's own last state may yet be outvoted.
bool Host::scene_settled(Time now) const {
  if (!closed_since_ || disputed_since_) {
    return false;
  }
  const bool patient = now < *closed_since_ + voting_time();
  return std::all_of(members_.begin(), members_.end(), [&](const auto& entry) {
    const Member& member = entry.second;
    const bool frozen = member.link().silence() > tuning::noticeable_lag + member.link().round_trip();
    const bool awaited = entry.first == key_ || (patient && member.seats().any() && !frozen);
    return !awaited || member.dismissed() || member.confirmed(open_tick());
  });
}

void Host::review_members(Time now) {
  const bool ending = over() && scene_settled(now);
  std::vector<std::pair<PublicKey, Loss::Cause>> lost;
  for (auto& [key, member] : members_) {
    if (member.dismissed()) {
      continue;
    }
    if (ending && member.confirmed(open_tick()) && !exchanging_evidence(now, key)) {
      retire(now, key, member.run().value(), Refusal::Reason::over);
      member.dismiss(now, phase_ == Phase::ended ? Goodbye::Reason::ended : Goodbye::Reason::stopped, open_tick());
    } else if (const std::optional<Loss::Cause> cause = review(now, key, member)) {
      lost.emplace_back(key, *cause);
    }
  }
  for (const auto& [key, cause] : lost) {
    lose(now, key, cause);
  }
  std::erase_if(members_, [&](const auto& entry) { return entry.second.forgotten(now); });
  seating_.expire(now);
}

std::optional<Loss::Cause> Host::review(Time now, const PublicKey& key, Member& member) {
  if (member.silent(now)) {
    return Loss::Cause::silent;
  }
  if (const std::optional<Member::Sentence>& sentence = member.sentence()) {
    if (!sentence->repair && !exchanging_evidence(now, key)) {
      return Loss::Cause::diverged;
    }
    // It must hear the verdict while it still has the state to show.
    if (sentence->repair && key != key_ && member.evidence().delivered() >= sentence->told_at) {
      member.set_want(Welcome::Reason::repair);
    }
  }
  return member.too_slow(now, open_tick()) ? std::optional(Loss::Cause::too_slow) : std::nullopt;
}

void Host::lose(Time now, const PublicKey& key, Loss::Cause cause) {
  if (losses_.size() < max_roster_peers) {
    losses_.push_back({cause, key, roster().find(key)->name});
  }
  if (cause == Loss::Cause::silent) {
    members_.erase(key);
    seating_.lose(now, key);
    return;
  }
  const bool kicked = cause == Loss::Cause::kicked;
  if (Member* member = find(key)) {
    if (const std::optional<Run> run = member->run()) {
      retire(now, key, *run, kicked ? Refusal::Reason::kicked : Refusal::Reason::sent_away);
    }
    const Goodbye::Reason reason = kicked                           ? Goodbye::Reason::kicked
                                   : cause == Loss::Cause::diverged ? Goodbye::Reason::diverged
                                                                    : Goodbye::Reason::too_slow;
    member->dismiss(now, reason, member->sentence().value_or(Member::Sentence{}).tick);
  }
  if (key == key_) {
    abdicate();
  } else if (kicked) {
    seating_.kick(key);
  } else {
    seating_.remove(key);
  }
}

void Host::abdicate() {
  abdicated_ = true;
  stop();
  std::erase_if(members_, [&](const auto& entry) { return entry.first != key_; });
}

}  // namespace pawl::net
