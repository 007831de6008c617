// Takes a bot to a goal: along a course, round what is loose, through doors and gates, and on lifts.
#pragma once

#include <vector>

#include "arena/bots/chart.hpp"
#include "arena/guards/instincts.hpp"

namespace pawl::arena::bots {

class Pilot {
 public:
  explicit Pilot(const Chart& chart) : chart_(&chart) {}

  /// False if the chart shows no safe way. Where there is no chart, it feels its way.
  bool head_for(const Situation& now, const Vector3& goal);
  void halt() { under_way_ = false; }
  /// Once a thought: the velocity, and any jump, kick or use.
  Orders steer(const Situation& now, Random& random);

  /// It has neither arrived nor given up.
  [[nodiscard]] bool is_under_way() const { return under_way_; }
  /// A new goal had better wait.
  [[nodiscard]] bool is_riding(const Situation& now) const;
  [[nodiscard]] const Vector3& goal() const { return goal_; }

 private:
  bool plan(const Situation& now);
  void begin_step(const Situation& now, std::size_t step);
  void keep_up(const Situation& now);
  [[nodiscard]] bool is_astray(const Situation& now) const;
  void recover(const Situation& now);

  [[nodiscard]] const Place& place_of(std::size_t step) const { return chart_->places[course_[step].to]; }
  [[nodiscard]] bool is_stroll(std::size_t step) const;
  [[nodiscard]] Orders follow(const Situation& now) const;
  [[nodiscard]] Orders ride(const Situation& now, const Passage& passage) const;
  /// Makes for the nearest switch that works the body, and presses it.
  [[nodiscard]] std::optional<Orders> work(const Situation& now, BodyId body) const;
  void avoid(const Situation& now, Orders& orders);
  void get_unstuck(const Situation& now, Orders& orders, Random& random);

  const Chart* chart_;
  bool under_way_ = false;
  Vector3 goal_;
  std::vector<Link> course_;
  /// The link being followed. Past the last, it makes straight for the goal.
  std::size_t step_ = 0;
  TickNumber step_until_ = 0;
  int setbacks_ = 0;
  std::vector<PlaceNumber> shunned_;

  /// The shut door whose switch it is going to.
  BodyId door_;
  bool swerving_ = false;
  std::int8_t side_ = 0;
  Fixed stalled_for_;
  Vector3 sidestep_;
  TickNumber sidestep_until_ = 0;
};

}  // namespace pawl::arena::bots
