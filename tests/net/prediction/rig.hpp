// One peer's prediction, behind a link on virtual time, in a game whose every outcome can be worked out by hand.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>

#include "match/prediction/prediction.hpp"

namespace pawl::net {

using namespace std::chrono_literals;

inline constexpr Seat own_seat{0};
inline constexpr Seat other_seat{1};
inline constexpr ItemId bell{99};
/// Metres a tick.
inline constexpr Fixed stride = 0.125_fx;
inline constexpr Fixed leap = 2;

inline Intent walk() { return {.input = {1}}; }
inline Intent shoot() { return {.commands = {{'s'}}}; }
inline Intent teleport() { return {.commands = {{'t'}}}; }
constexpr ItemId item_of(Seat seat) { return ItemId{static_cast<std::uint64_t>(seat)}; }

/// Counts every step of every copy of the game, and the time that they pretend to take.
struct Meter {
  int steps = 0;
  Duration step_cost{};
  Time spent{};
};

/// Two players walk along x, turning as they go. A bell rings when they have walked ten strides between them.
class Walkers final : public Game {
 public:
  explicit Walkers(Meter& meter) : meter_(&meter) {}

  [[nodiscard]] GameIdentity identity() const override { return {"walkers"}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<Walkers>(*this); }
  void fields(Fields& field) override { field("places", places_); }
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}

  void step(World& /*world*/, std::span<const SeatIntent> intents) override {
    ++meter_->steps;
    meter_->spent += meter_->step_cost;
    effects_.clear();
    for (const auto& [seat, intent, replaced] : intents) {
      Fixed& place = places_.at(static_cast<std::size_t>(seat));
      if (!intent.input.empty()) {
        place += stride;
        if (++strides_ == 10) {
          effects_.push_back({.kind = Effect::Kind::blast, .source = bell});
        }
      }
      for (const Bytes& command : intent.commands) {
        const bool leaps = command.front() == 't';
        place += leaps ? leap : 0;
        effects_.push_back({.kind = leaps ? Effect::Kind::teleport : Effect::Kind::shot, .source = item_of(seat)});
      }
    }
  }

  void present(const World& /*world*/, Frame& frame) const override {
    for (const Seat seat : {own_seat, other_seat}) {
      const Fixed place = places_.at(static_cast<std::size_t>(seat));
      frame.items.push_back(
          {.id = item_of(seat), .pose = {{place, 0, 0}, Quaternion::from_axis_angle({0, 1, 0}, place)}});
    }
    frame.effects = effects_;
  }

  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override { return {}; }

 private:
  Meter* meter_;
  std::array<Fixed, 2> places_{};
  int strides_ = 0;
  std::vector<Effect> effects_;
};

struct RigDef {
  /// From giving an input until its tick is confirmed.
  Duration round_trip = 150ms;
  Duration jitter{};
  Duration frame = 16'667us;
  std::uint32_t tick_rate = 60;
  bool playing = true;
};

class Rig {
 public:
  using Script = std::function<Intent(TickNumber)>;

  explicit Rig(const RigDef& definition = {})
      : link(definition), confirmed(World({.tick_rate = definition.tick_rate}), Walkers(meter)) {
    confirmed.step({.changes = {{.seat = own_seat}, {.seat = other_seat}}});
  }

  /// Gives the inputs that are due, takes the ticks that have arrived, and looks.
  void frame() {
    now += link.frame;
    const TickRate rate{link.tick_rate};
    for (; rate.duration_of(next_input) <= now; ++next_input) {
      Tick tick{.intents = {{own_seat, own(next_input)}, {other_seat, other(next_input)}}};
      if (link.playing) {
        prediction.intend(next_input, own_seat, tick.intents.front().intent);
      }
      host_edit(next_input, tick);
      const Duration jitter(random_.below(static_cast<std::uint32_t>(link.jitter.count()) + 1));
      in_flight_.emplace_back(rate.duration_of(next_input) + link.round_trip + jitter, std::move(tick));
    }
    for (; !in_flight_.empty() && in_flight_.front().first <= now; in_flight_.pop_front()) {
      confirmed.step(in_flight_.front().second);
      prediction.confirm(in_flight_.front().second, confirmed);
    }
    if (watching) {
      look();
    }
  }

  void look() {
    const Time before = meter.spent;
    view = prediction.view(now, confirmed);
    view_cost = meter.spent - before;
    reports.insert(reports.end(), view.effects.begin(), view.effects.end());
    drawn[view.current->tick] = view.current->effects.size();
  }

  void run(Duration span, const std::function<void()>& after_each_frame = [] {}) {
    for (const Time end = now + span; now < end;) {
      frame();
      after_each_frame();
    }
  }

  [[nodiscard]] Pose seen(Seat seat) const {
    return blend(view.previous->find(item_of(seat))->pose, view.current->find(item_of(seat))->pose, view.fraction);
  }
  [[nodiscard]] Fixed x(Seat seat) const { return seen(seat).position.x; }

  RigDef link;
  Script own = [](TickNumber) { return Intent{}; };
  Script other = own;
  /// What the host makes of a tick.
  std::function<void(TickNumber, Tick&)> host_edit = [](TickNumber, Tick&) {};
  bool watching = true;

  Meter meter;
  Simulation confirmed;
  Prediction prediction{[this] { return meter.spent; }};
  Time now{};
  TickNumber next_input = 1;
  Match::View view;
  Duration view_cost{};
  std::vector<Match::MarkedEffect> reports;
  /// How many effects the frame of each tick held when it was last shown.
  std::map<TickNumber, std::size_t> drawn;

 private:
  Random random_{1};
  std::deque<std::pair<Time, Tick>> in_flight_;
};

inline Rig::Script during(TickNumber first, TickNumber end, const Intent& intent) {
  return [=](TickNumber tick) { return tick >= first && tick < end ? intent : Intent{}; };
}

inline Rig::Script at(TickNumber tick, const Intent& intent) { return during(tick, tick + 1, intent); }

}  // namespace pawl::net
