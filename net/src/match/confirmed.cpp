#include "match/confirmed.hpp"

#include <utility>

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
void Confirmed::write(Events& events, Write action) {
  try {
    action();
  } catch (const InputError& error) {
    events.emplace_back(Match::RecordingFailed{error.what()});
    recorder_.reset();
  }
}

Confirmed::Confirmed(Simulation first, const PeerDef& peer, Events& events)
    : simulation_(std::move(first)), execution_(peer.execution), corrupt_at_(peer.corrupt_at) {
  corrupt_if_due();
  if (!peer.record.empty()) {
    write(events, [&] { recorder_.emplace(peer.record, simulation_); });
  }
  if (recorder_ && recorder_->set_aside()) {
    events.emplace_back(Match::RecordingSetAside{*recorder_->set_aside()});
  }
}

void Confirmed::step(const Tick& tick, Events& events) {
  if (!std::exchange(started_, true)) {
    events.emplace_back(Match::Started{simulation_.tick()});
  }
  announce_changes(tick, events);
  simulation_.step(tick, execution_);
  corrupt_if_due();
  if (recorder_) {
    write(events, [&] { recorder_->record(tick, simulation_); });
  }
}

void Confirmed::finish_recording(Events& events) {
  if (recorder_) {
    write(events, [&] { recorder_->finish(); });
  }
}

void Confirmed::announce_changes(const Tick& tick, Events& events) const {
  for (SeatChange change : tick.changes) {
    for (const Occupant& occupant : simulation_.occupants()) {
      if (change.kind == SeatChange::Kind::left && occupant.seat == change.seat) {
        change.name = occupant.name;
      }
    }
    events.emplace_back(Match::SeatChanged{simulation_.tick(), std::move(change)});
  }
}

// A peer that joins later than that, or has no dynamic body then, does it as soon as it can.
void Confirmed::corrupt_if_due() {
  if (corrupt_at_ && simulation_.tick() >= *corrupt_at_ && flip_one_bit(simulation_.world())) {
    corrupt_at_.reset();
  }
}

}  // namespace pawl::net
