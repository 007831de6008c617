// The host's scenes, and the order of its work.
#include "protocol/host.hpp"

#include <algorithm>

namespace pawl::net {

Host::Host(Build build, const PublicKey& key, SceneDef scene) : build_(std::move(build)), key_(key) {
  open_scene(std::move(scene));
  members_.try_emplace(key_, true, Seats(), false);
}

Host::Host(Time now, Epoch epoch, Inheritance inheritance)
    : build_(std::move(inheritance.build)),
      key_(inheritance.key),
      epoch_(epoch),
      inherited_(Position{inheritance.epoch, inheritance.scene, inheritance.log.end()}),
      scene_(inheritance.scene),
      settings_(inheritance.settings),
      phase_(inheritance.phase),
      log_(std::move(inheritance.log)),
      clock_tick_(log_.end()),
      slipped_(now),
      seating_(now, key_, std::move(inheritance.roster), log_.seated(log_.end())),
      ledger_(log_.end()) {
  // The last tick ends the scene again. A next scene that the old host had in hand is lost with it.
  if (phase_ == Phase::between || phase_ == Phase::ended) {
    phase_ = Phase::running;
  }
  for (const RosterEntry& entry : roster().peers) {
    if (entry.presence == Presence::present) {
      members_.try_emplace(entry.key, entry.key == key_, entry.seats(), seating_.in_game(entry));
    }
  }
  members_.try_emplace(key_, true, Seats(), false);
}

void Host::open_scene(SceneDef scene) {
  settings_ = scene.settings;
  phase_ = Phase::waiting;
  closed_since_.reset();
  seating_.open_scene(std::move(scene.saved_players));
  log_ = Log(scene.first_tick, seating_.unclaimed());
  ledger_ = Ledger(scene.first_tick);
  clock_tick_ = scene.first_tick;
  slipped_ = {};
  resume_at_ = {};
  snapshot_ = {.tick = scene.first_tick, .compressed = make_parcel(std::move(scene.compressed))};
}

bool Host::next_scene(SceneDef scene) {
  if (over()) {
    return false;
  }
  next_scene_ = std::move(scene);
  phase_ = Phase::between;
  return true;
}

void Host::open_next_scene(Time now) {
  if (!next_scene_ || !scene_settled(now)) {
    return;
  }
  // Each peer should see the end of this scene, but one that is frozen must not keep the others waiting.
  const bool patient = now < *closed_since_ + 2 * voting_time();
  for (const auto& [key, member] : members_) {
    if (exchanging_evidence(now, key) || (patient && member.feeder() != nullptr && !member.confirmed(open_tick()))) {
      return;
    }
  }
  ++scene_;
  open_scene(*std::exchange(next_scene_, std::nullopt));
  relays_.clear();
  for (auto& [key, member] : members_) {
    member.set_active(false);
    if (member.run() && !member.dismissed()) {
      member.open_visit(++visits_, rate(), Welcome::Reason::next_scene);
    }
  }
}

void Host::stop() {
  next_scene_.reset();
  phase_ = over() ? phase_ : Phase::stopped;
}

std::vector<Datagram> Host::update(Time now) {
  compare_hashes(now);
  review_evidence(now);
  open_next_scene(now);
  serve_snapshot(now);
  start_if_ready(now);
  close_due_ticks(now);
  review_members(now);
  forget_the_past();
  publish(now);
  speak(now);
  return std::exchange(outgoing_, {});
}

void Host::forget_the_past() {
  log_.trim(rate().ticks_in(tuning::host_log_tail), ledger_.newest());
  ledger_.forget_before(std::min(log_.first(), first_unsettled(true)));
}

void Host::speak(Time now) {
  const auto downloads = std::count_if(members_.begin(), members_.end(), [](const auto& entry) {
    const Member& member = entry.second;
    return member.feeder() != nullptr && member.feeder()->snapshot().backlog() + member.evidence().backlog() > 0;
  });
  const Duration chunk_gap = std::max(tuning::chunk_gap, downloads * tuning::chunk_gap / tuning::full_rate_downloads);
  const TickNumber for_voters = first_unsettled(false);

  Status status{.phase = phase_, .missing_players = missing_players(), .open_tick = open_tick(), .slipped = slipped_};
  for (auto& [key, member] : members_) {
    // The host may be the witness against anybody; others only in a vote.
    TickNumber first = key == key_ ? first_unsettled(true) : for_voters;
    first = member.feeder() != nullptr ? std::min(first, member.feeder()->next_state()) : first;
    status.unsettled = open_tick() + 1 - first;
    for (const Message& message : member.speak(now, status, closing_time(), chunk_gap)) {
      send(member.peer(), member.header(epoch_), message);
    }
  }
}

void Host::send(PeerId peer, const Header& header, const Message& message) {
  for (Bytes& bytes : encode(header, message)) {
    outgoing_.push_back({peer, std::move(bytes)});
  }
}

Time Host::next_update() const {
  Time next = phase_ == Phase::running && may_close() ? closing_time() : max_time;
  for (const auto& [key, member] : members_) {
    next = std::min(next, member.next_send());
  }
  return next;
}

Duration Host::longest_round_trip() const {
  Duration longest{};
  for (const auto& [key, member] : members_) {
    if (key != key_ && member.feeder() != nullptr && member.feeder()->welcomed()) {
      longest = std::max(longest, member.link().round_trip());
    }
  }
  return longest;
}

}  // namespace pawl::net
