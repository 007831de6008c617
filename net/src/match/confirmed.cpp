#include "match/confirmed.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "match/match_tuning.hpp"

namespace pawl::net {
namespace {

/// 15 micrometres: unseen, but not lost when the position is converted to the centre of mass.
constexpr std::int64_t drill_bit = std::int64_t{1} << 16;

bool flip_one_bit(World& world) {
  for (const BodyId body : world.bodies()) {
    if (world.type(body) == BodyType::dynamic) {
      Pose pose = world.pose(body);
      pose.position.x = Fixed::from_raw(pose.position.x.raw() ^ drill_bit);
      world.set_pose(body, pose);
      return true;
    }
  }
  return false;
}

}  // namespace

/// A full disk is no reason to spoil the match.
template <class Write>
void Confirmed::write(Write action) {
  try {
    action();
  } catch (const InputError& error) {
    events_.emplace_back(Match::RecordingFailed{error.what(), record_is_optional_});
    recorder_.reset();
  }
}

Confirmed::Confirmed(const PeerDef& peer, Events& events)
    : events_(events),
      execution_(peer.execution),
      corrupt_at_(peer.corrupt_at),
      record_(peer.record),
      record_is_optional_(peer.record_is_optional) {
  if (!record_.empty() && !record_is_optional_) {
    Recorder::check_path(record_);
  }
}

void Confirmed::begin_scene(Simulation first) {
  if (scenes_ == 0 || started_) {
    ++scenes_;
  } else {
    clear_recording();
  }
  started_ = paused_ = ended_ = has_recording_ = false;
  adopt(std::move(first));
  if (!record_.empty()) {
    write([&] {
      require_room();
      recorder_.emplace(recording_path(), *simulation_);
      has_recording_ = true;
      events_.emplace_back(Match::RecordingStarted{recording_path(), recorder_->set_aside()});
    });
  }
}

// A scene that never left its lobby gives its file to the next.
void Confirmed::clear_recording() {
  recorder_.reset();
  if (std::error_code ignored; has_recording_ && std::filesystem::is_regular_file(recording_path(), ignored)) {
    std::filesystem::resize_file(recording_path(), 0, ignored);
  }
}

std::filesystem::path Confirmed::recording_path() const {
  std::filesystem::path path = record_;
  if (scenes_ > 1) {
    path.replace_extension().concat("-" + std::to_string(scenes_)).concat(record_.extension().native());
  }
  return path;
}

// A server that runs for weeks must not fill its disk with recordings that nobody asked for.
void Confirmed::require_room() const {
  std::error_code unknown;
  if (record_is_optional_ && std::filesystem::space(record_.parent_path(), unknown).available < tuning::disk_reserve) {
    throw InputError(recording_path().string() + ": cannot record: the disk has less than " +
                     std::to_string(tuning::disk_reserve >> 20) + " MiB free");
  }
}

void Confirmed::adopt(Simulation state) {
  simulation_ = std::move(state);
  corrupt_if_due();
  hash_ = simulation_->hash();
  kept_.start(*simulation_, hash_);
  unsettled_ = simulation_->tick();
  doubt_until_ = 0;
  first_void_.reset();
  kept_fault_.reset();
}

void Confirmed::step(const Tick& tick) {
  announce(tick);
  simulation_->step(tick, execution_);
  corrupt_if_due();
  hash_ = simulation_->hash();
  kept_.add(tick, *simulation_, hash_);
  if (recorder_ && !first_void_) {
    write([&] {
      recorder_->record(tick, *simulation_);
      if (simulation_->tick() % tuning::ticks_per_disk_check == 0) {
        require_room();
      }
    });
  }
}

void Confirmed::record_chat(std::string_view name, std::string_view text) {
  if (recorder_) {
    write([&] { recorder_->chat(name, text); });
  }
}

// What was not agreed may be of a history that no longer exists, so the recording drops it.
void Confirmed::replace(Simulation state, std::string_view reason) {
  const TickNumber first_wrong = first_void_.value_or(unsettled_);
  const std::optional<Hash> sound = first_void_ ? std::nullopt : std::optional(hash_);
  adopt(std::move(state));
  if (recorder_ && hash_ != sound) {
    write([&] { recorder_->restart(*simulation_, reason, first_wrong); });
  }
}

bool Confirmed::end_scene() {
  if (recorder_) {
    write([&] { recorder_->finish(); });
    recorder_.reset();
  }
  return !std::exchange(ended_, true);
}

void Confirmed::resume() {
  doubt_until_ = simulation_->tick() + TickNumber{tuning::doubt_seconds} * simulation_->world().definition().tick_rate;
}

void Confirmed::settle(TickNumber tick) {
  tick = std::min(tick, simulation_->tick() + 1);
  if (tick > doubt_until_ && tick > unsettled_) {
    unsettled_ = tick;
    kept_.forget_before(tick - 1);
  }
}

void Confirmed::disown(TickNumber tick) {
  if (first_void_) {
    return;
  }
  const TickNumber first_wrong = tick <= doubt_until_ ? std::min(tick, unsettled_) : tick;
  first_void_ = first_wrong;
  if (restart_from_kept(tick, "desync", first_wrong)) {
    first_void_ = tick + 1;
  } else if (first_wrong > 0) {
    restart_from_kept(first_wrong - 1, "desync", first_wrong);
  }
}

bool Confirmed::restart_from_kept(TickNumber tick, std::string_view reason, TickNumber first_wrong) {
  const std::optional<Simulation> state = recorder_ ? kept_.state_at(tick, execution_) : std::nullopt;
  if (state) {
    write([&] { recorder_->restart(*state, reason, first_wrong); });
  }
  return state.has_value();
}

Evidence Confirmed::evidence(TickNumber tick) const {
  const std::optional<Simulation> state = kept_.state_at(tick, execution_);
  return {.build = describe_build(simulation_->game().identity(), execution_),
          .snapshot = state ? state->save() : Bytes{},
          .repeats = kept_.repeats(tick, execution_),
          .unchecked = tick <= doubt_until_ && unsettled_ < tick};
}

void Confirmed::keep_fault(TickNumber tick) {
  if (first_void_ || std::exchange(kept_fault_, tick) == tick) {
    return;
  }
  const TickNumber first_missing = restart_from_kept(tick, "fault", tick) ? tick + 1 : tick;
  if (recorder_ && first_missing <= simulation_->tick()) {
    write([&] { recorder_->restart(*simulation_, "fault", first_missing); });
  }
}

void Confirmed::announce(const Tick& tick) {
  const TickNumber number = simulation_->tick();
  if (!std::exchange(started_, true)) {
    events_.emplace_back(Match::Started{number});
  }
  for (SeatChange change : tick.changes) {
    for (const Occupant& occupant : simulation_->occupants()) {
      if (change.kind == SeatChange::Kind::left && occupant.seat == change.seat) {
        change.name = occupant.name;
      }
    }
    events_.emplace_back(Match::SeatChanged{number, std::move(change)});
  }
  if (std::exchange(paused_, tick.paused) != tick.paused) {
    events_.emplace_back(Match::PauseChanged{number, tick.paused});
  }
}

// A peer that joins later than that, or has no dynamic body then, does it as soon as it can.
void Confirmed::corrupt_if_due() {
  if (corrupt_at_ && simulation_->tick() >= *corrupt_at_ && flip_one_bit(simulation_->world())) {
    corrupt_at_.reset();
  }
}

}  // namespace pawl::net
