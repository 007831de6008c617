// What a client hands to its caller: snapshots and ticks.
#include <utility>

#include "protocol/client.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {

void Client::start_feed(const Welcome& welcome) {
  const bool same_scene = welcome_ && welcome_->scene == welcome.scene;
  // The host cannot know what this peer had before it said Hello.
  Welcome::Reason reason = wrong_ ? Welcome::Reason::repair : welcome.reason;
  if (!same_scene) {
    reason = welcome_ ? Welcome::Reason::next_scene : Welcome::Reason::join;
  } else if (!can_play_) {
    reason = welcome_->reason;  // The caller never got the snapshot that this one replaces.
  }
  welcome_ = welcome;
  welcome_->reason = reason;
  hello_.origin = welcome.origin;

  feed_.emplace(link_.local(), welcome.snapshot_bytes);
  compressed_.reset();
  log_epoch_ = header_.epoch;
  ready_ = false;
  if (!same_scene) {
    phase_ = Phase::waiting;
    can_play_ = false;
    commands_ = {};
    agreed_tick_ = 0;
  }
  if (welcome.snapshot_bytes > 0) {
    log_ = Log(welcome.tick, welcome.seated);
    tick_.reset();
    commands_.forget_sent();
    return;
  }
  const TickNumber life = TickRate{welcome.settings.tick_rate}.ticks_in(tuning::command_life);
  commands_.resume(log_.end(), welcome.open_tick, welcome.open_tick - std::min(welcome.open_tick, life));
  if (tick_ == welcome.tick) {
    confirm(hash_);
  }
}

void Client::handle(Time now, Update& update) {
  if (link_.read(update.stamp, now) && update.stamp.echo) {
    status_ = update.status;
    phase_ = update.status.phase;
    agreed_tick_ = update.status.open_tick + 1 - update.status.unsettled;
    ready_ = update.hashes.next > 0;
    pace_->observe(now, *update.stamp.echo, update.status);
  }
  feed_->hashes.acknowledge(update.hashes);
  for (Numbered<SharedPiece>& piece : update.pieces) {
    feed_->pieces.add(piece.number, std::move(piece.item));
  }
  extend_log();
}

void Client::extend_log() {
  while (feed_ && !ending_ && feed_->pieces.front() != nullptr &&
         log_.end() - tick_.value_or(log_.first()) < tuning::longest_queue && log_.bytes() < 4 * tuning::log_bytes) {
    const SharedPiece piece = feed_->pieces.pop();
    if (!merge(feed_->partial_tick, *piece)) {
      quit(now_, {.kind = Ending::Kind::invalid_data});
    } else if (piece->last) {
      add_to_log(std::exchange(feed_->partial_tick, {}));
    }
  }
}

void Client::add_to_log(const Tick& tick) {
  commands_.observe(log_.end(), tick);
  log_.append(tick);
  phase_ = phase_ == Phase::waiting ? Phase::running : phase_;
}

void Client::append(const Tick& tick) {
  ask_again();
  add_to_log(tick);
}

std::optional<Bytes> Client::take_snapshot() {
  // Waiting for a status means that the first hash comes with an echo, so the host knows the round trip at the start.
  if (!compressed_ || !status_ || ending_ || !verdicts_.empty()) {
    return std::nullopt;
  }
  std::optional<Bytes> snapshot = expand_snapshot(*std::exchange(compressed_, std::nullopt));
  if (!snapshot) {
    reject(now_);
    return std::nullopt;
  }
  tick_ = welcome_->tick;
  largest_state_ = std::max(largest_state_, snapshot->size());
  can_play_ = true;
  wrong_ = false;
  return snapshot;
}

void Client::reject(Time now) {
  tick_.reset();
  quit(now, {.kind = Ending::Kind::invalid_data});
}

std::size_t Client::downloaded_bytes() const {
  if (welcome_ && (tick_ || compressed_)) {
    return welcome_->snapshot_bytes;
  }
  return feed_ ? feed_->snapshot.arrived_bytes() : 0;
}

// Unacknowledged hashes are bounded by not stepping on.
bool Client::can_step() const {
  return backlog() > 0 && !ending_ && (!feed_ || feed_->hashes.size() < tuning::longest_queue);
}

std::optional<Tick> Client::take_tick() {
  if (!can_step()) {
    return std::nullopt;
  }
  Tick tick = log_.at((*tick_)++);
  log_.trim(TickRate{welcome_->settings.tick_rate}.ticks_in(tuning::client_log_tail), *tick_);
  extend_log();
  return tick;
}

void Client::confirm(Hash hash) {
  hash_ = hash;
  if (feed_ && tick_ && *tick_ >= welcome_->tick) {
    feed_->hashes.push(hash, sizeof(Hash));
  }
}

bool Client::scene_ended() const {
  return status_ && status_->phase == Phase::between && tick_ == status_->open_tick && !wrong_ &&
         agreed_tick() > status_->open_tick;
}

}  // namespace pawl::net
