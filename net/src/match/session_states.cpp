// Snapshots and ticks in, intents and snapshots out.
#include <algorithm>
#include <utility>

#include "match/definitions.hpp"
#include "match/session.hpp"

namespace pawl::net {

void Session::advance() {
  announce_welcome();
  if (simulation() != nullptr) {
    inquiries_.update(now(), client_, confirmed_, events_);
  }
  load_snapshot();
  take_ticks();
  if (client_.has_state()) {
    confirmed_.settle(client_.agreed_tick());
  }
  if (repaired_ && !inquiries_.own_is_open()) {
    events_.emplace_back(*std::exchange(repaired_, std::nullopt));
  }
  if (client_.scene_ended()) {
    end_scene();
  }
}

void Session::load_snapshot() {
  // The first host has a state from the start.
  if ((!host_ || simulation() != nullptr) && load_job_.holds_back(now(), client_, *game_)) {
    return;
  }
  const std::optional<Bytes> snapshot = client_.take_snapshot();
  if (!snapshot) {
    return;
  }
  const Welcome& welcome = *client_.welcome();
  std::optional<Simulation> state = load_job_.load(*snapshot, *game_);
  if (!state || state->tick() != welcome.tick || state->world().definition().tick_rate != welcome.settings.tick_rate) {
    client_.reject(now());
    return;
  }
  caught_up_at_ = welcome.tick;
  snapshot_job_.cancel();
  snapshot_job_.expect(snapshot->size());
  if (std::exchange(scene_, welcome.scene) != welcome.scene || simulation() == nullptr) {
    begin_scene(std::move(*state));
  } else {
    const bool repair = welcome.reason == Welcome::Reason::repair;
    confirmed_.replace(std::move(*state), repair ? "repair" : "rejoin");
    prediction_->replace(*simulation());
    repaired_ = repair ? std::optional(Match::Repaired{welcome.tick}) : repaired_;
  }
  client_.confirm(confirmed_.hash());
}

void Session::begin_scene(Simulation first) {
  if (simulation() != nullptr) {
    end_scene();
  }
  confirmed_.begin_scene(std::move(first));
  prediction_.emplace([this] { return now(); }, execution_);
  stand_ins_ = bot_intents(0);
  missing_players_ = 0;
}

void Session::end_scene() {
  if (confirmed_.end_scene()) {
    prediction_->finish();
    events_.emplace_back(Match::SceneEnded{simulation()->tick(), confirmed_.hash()});
  }
}

bool Session::next_scene(const Simulation& first, const MatchDef& match) {
  if (first.game().identity() != game_->identity()) {
    throw InputError("the next scene must be of the same game, with the same rules version");
  }
  return host_ && host_->next_scene(make_scene(first, match));
}

void Session::take_ticks() {
  Time time = now();
  const Time deadline = time + std::clamp(time - polled_, tuning::shortest_stepping, tuning::longest_stepping);
  const std::vector<Seat> seats = client_.seats();
  for (std::uint32_t steps = 0; steps < tuning::most_steps_in_a_poll && time < deadline; ++steps) {
    const std::optional<Tick> tick = client_.take_tick();
    if (!tick) {
      caught_up_at_ = simulation() == nullptr ? 0 : simulation()->tick();
      break;
    }
    confirmed_.step(*tick);
    client_.confirm(confirmed_.hash());
    prediction_->confirm(*tick, *simulation());
    for (const SeatIntent& intent : tick->intents) {
      if (std::ranges::find(seats, intent.seat) != seats.end()) {
        ++statistics_.inputs;
        statistics_.replaced_inputs += intent.replaced ? 1 : 0;
      }
    }
    const Time before = std::exchange(time, now());
    statistics_.step_time += (time - before - statistics_.step_time) / tuning::step_time_memory;
  }
  client_.set_step_time(statistics_.step_time);
}

void Session::take_intents(Time time, const IntentSource& player) {
  while (const std::optional<TickNumber> tick = client_.wanted_input(time)) {
    std::vector<SeatIntent> intents;
    for (const Seat seat : client_.seats()) {
      intents.push_back({seat, player ? player(*simulation(), seat) : Intent{}});
    }
    for (const Seat seat : client_.bot_seats()) {
      intents.push_back({seat, stand_ins_(*simulation(), seat)});
    }
    client_.submit(time, intents);
    if (const std::optional<TickNumber> last = definition().last_tick; last && *tick >= *last) {
      continue;  // What would follow the last state must not be shown.
    }
    for (const SeatIntent& intent : intents) {
      prediction_->intend(*tick, intent.seat, intent.intent);
    }
  }
}

// For a peer that joins this host, or for a host that this peer has outvoted.
void Session::share_snapshot(Time time) {
  const bool wanted = host_ ? host_->wants_snapshot(time) : client_.wants_snapshot();
  if (wanted && !snapshot_job_.busy() && client_.has_state() && simulation() != nullptr) {
    snapshot_job_.start(time, *simulation());
  }
  std::optional<SnapshotJob::Result> snapshot = snapshot_job_.take(time);
  if (snapshot && wanted && host_) {
    host_->offer_snapshot(time, snapshot->tick, std::move(snapshot->compressed));
  } else if (snapshot && wanted) {
    client_.offer_snapshot(snapshot->tick, std::move(snapshot->compressed));
  }
}

const Simulation* Session::predicted() { return prediction_ ? &prediction_->predicted(now(), *simulation()) : nullptr; }

std::optional<Match::View> Session::view() {
  return prediction_ ? std::optional(prediction_->view(now(), *simulation())) : std::nullopt;
}

}  // namespace pawl::net
