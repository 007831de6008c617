// Finds a match's joins, leaves, deaths, blasts and scores as it is recorded.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "pawl/sim/simulation.hpp"
#include "writing/track_writer.hpp"

namespace pawl::replay {

class NoteTaker {
 public:
  explicit NoteTaker(TrackWriter& writer) : writer_(writer) {}

  /// From a state that does not follow from the last one. The frame shows it.
  void start(const Simulation& state, const Frame& frame);
  /// The frame shows what the tick led to.
  void step(const Tick& tick, const Frame& frame);
  /// Notes the scores that have changed since the last call, so that those that change in every tick cost little.
  void note_scores();

 private:
  struct Seated {
    std::string name{};
    ItemId item{};
    std::int32_t score = 0;
    std::optional<std::int32_t> noted_score{};
  };

  void change_seat(const SeatChange& change);
  void note_score(Seat seat, Seated& player);
  [[nodiscard]] std::string name_of(ItemId item, const Frame& frame) const;
  void follow_players(const Frame& frame);

  TrackWriter& writer_;
  TickNumber tick_ = 0;
  std::map<Seat, Seated> seats_;
};

}  // namespace pawl::replay
