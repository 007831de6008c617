// The one path by which peers join, come back, are repaired and get the next scene.
#include <algorithm>

#include "protocol/host.hpp"

namespace pawl::net {

void Host::greet(Time now, const Sender& sender, const Hello& hello) {
  const bool own = sender.peer == own_peer;
  if (const auto known = members_.find(sender.key); known != members_.end() && own == (sender.key == key_)) {
    Member& member = known->second;
    if (member.run() == hello.run && (hello.attempt <= member.attempt() || member.dismissed())) {
      if (hello.attempt >= member.attempt()) {
        member.heard_on(sender.peer);
      }
      return;
    }
  }
  if (!own && came_just_now(now, sender.key, hello.run)) {
    return;
  }
  if (const std::optional<Refusal::Reason> reason = objection(sender, hello)) {
    retire(now, sender.key, hello.run, *reason);
    send(sender.peer, {epoch_}, Refusal{hello.run, build_, *reason});
    return;
  }

  const Seats seats = seating_.enter(sender.key, sender.address, hello, own, settings_.player_limit).seats();
  Member& member = members_.try_emplace(sender.key, own, seats, false).first->second;
  if (const std::optional<Run> before = member.run(); before && before != hello.run) {
    retire(now, sender.key, *before, Refusal::Reason::replaced);
  }
  member.greet(now, hello, seats, ++visits_);
  member.open_visit(visits_, rate(), Welcome::Reason::rejoin);
  member.heard_on(sender.peer);
  if (hello.position && continues_log(*hello.position)) {
    start_feed(sender.key, hello.position->tick, nullptr);
  }
}

bool Host::came_just_now(Time now, const PublicKey& key, Run run) const {
  for (auto old = retired_.begin(); old != retired_.end() && now < old->time + tuning::visit_gap; ++old) {
    if (old->key == key && old->run != run) {
      return true;
    }
  }
  const Member* member = find(key);
  return member != nullptr && member->run() && now < member->greeted_at() + tuning::visit_gap;
}

std::optional<Refusal::Reason> Host::objection(const Sender& sender, const Hello& hello) const {
  const bool own = sender.peer == own_peer;
  if (hello.build != build_) {
    return Refusal::Reason::other_build;
  }
  if (own != (sender.key == key_)) {
    return Refusal::Reason::hosts_key;
  }
  if (const std::optional<Refusal::Reason> reason = retirement(sender.key, hello.run)) {
    return reason;
  }
  // Those who were in the match may still fetch its end.
  if (over() && !own && (members_.empty() || roster().find(sender.key) == nullptr)) {
    return Refusal::Reason::over;
  }
  // Those who are being told goodbye count too, which bounds the number of members.
  if (members_.size() >= 2 * max_roster_peers && !members_.contains(sender.key)) {
    return Refusal::Reason::no_room;
  }
  return seating_.objection(sender.key, hello, own, settings_.player_limit);
}

bool Host::continues_log(const Position& position) const {
  const bool inherited = inherited_ && position.epoch == inherited_->epoch && position.scene == inherited_->scene &&
                         position.tick <= inherited_->tick;
  return position.scene == scene_ && log_.reaches(position.tick) && (position.epoch == epoch_ || inherited);
}

bool Host::may_take_snapshot() const {
  const Member* own = find(key_);
  return own == nullptr || own->want() || own->loaded();
}

bool Host::has_snapshot(Time now) const {
  return snapshot_ && log_.reaches(snapshot_->tick) && (now < snapshot_->fresh_until || snapshot_->tick == open_tick());
}

bool Host::wants_snapshot(Time now) const {
  return !has_snapshot(now) && may_take_snapshot() &&
         std::any_of(members_.begin(), members_.end(), [](const auto& entry) { return entry.second.want(); });
}

void Host::offer_snapshot(Time now, TickNumber tick, Bytes compressed) {
  if (may_take_snapshot()) {
    snapshot_ = {tick, make_parcel(std::move(compressed)), now + tuning::snapshot_gap};
    serve_snapshot(now);
  }
}

void Host::serve_snapshot(Time now) {
  if (!has_snapshot(now)) {
    snapshot_.reset();
    return;
  }
  for (const auto& [key, member] : members_) {
    if (member.want()) {
      start_feed(key, snapshot_->tick, snapshot_->compressed);
    }
  }
}

void Host::start_feed(const PublicKey& key, TickNumber tick, const Parcel& compressed) {
  Welcome welcome{.scene = scene_,
                  .settings = settings_,
                  .tick = tick,
                  .seated = log_.seated(tick),
                  .open_tick = open_tick(),
                  .snapshot_bytes = compressed ? compressed->size() : 0};
  for (const Player& player : roster().find(key)->players) {
    welcome.seats.push_back(player.seat);
  }
  Feeder& feeder = members_.at(key).start_feed(std::move(welcome), compressed);
  for (TickNumber number = tick; number < open_tick(); ++number) {
    feeder.queue(split(log_.at(number)));
  }
  if (key == key_) {
    ledger_ = Ledger(tick);
    donor_.reset();
  }
}

}  // namespace pawl::net
