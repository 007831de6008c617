// Branches cross at a dead point, and the last posture is as near to one as to the other. So each solution starts from
// where the last few were heading, and then gives back whatever motion the constraints did not ask for.
#include "mechanisms/tracking.hpp"

#include <algorithm>
#include <utility>

#include "mechanisms/assembly.hpp"
#include "mechanisms/prediction.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl::mechanisms {
namespace {

class Tracker {
 public:
  Tracker(const Program& program, Progress& progress, Work& work)
      : program_(program), progress_(progress), moments_(progress.moments), work_(work) {}

  /// Within the present step, or to its end.
  std::optional<Failure> follow(Precise time, bool is_end) {
    if (time <= now()) {
      return std::nullopt;
    }
    if (progress_.steps == 0 || !program_.steps[progress_.steps - 1].moves) {
      record({time, progress_.posture()}, true);
      return std::nullopt;
    }
    const std::vector<ConstraintIndex> constraints = in_force(progress_.steps - 1);
    const Precise shortest = (time - now()) / tuning::mechanism_parts;
    for (Precise stride = usual_stride(time); now() < time;) {
      stride = std::max({stride, shortest, tuning::mechanism_instant});
      const Precise left = time - now();
      const Precise parts = Precise::from_parts((left / stride + 1 - tuning::mechanism_instant).whole());
      const Precise next = parts <= 1 ? time : now() + left / parts;
      Attempt attempt = solve(constraints, next);
      const bool jumps = !attempt.holds() || is_jump(attempt.posture);
      if (jumps && stride > std::max(shortest, tuning::mechanism_instant)) {
        stride = shifted(stride, -2);
      } else if (attempt.holds()) {
        record({next, std::move(attempt.posture)}, jumps);
      } else {
        // The constraints that the next step ends need not hold at its time.
        return leap(is_end ? in_force(progress_.steps) : constraints, time);
      }
    }
    return std::nullopt;
  }

  std::optional<Failure> begin_step() {
    const StepIndex step = progress_.steps;
    const MoverIndex first_new = step == 0 ? 0 : program_.steps[step - 1].movers;
    const MoverIndex end = program_.steps[step].movers;
    const auto added = std::ranges::equal_range(program_.constraints, step, {}, &Constraint::from);
    const auto first = static_cast<ConstraintIndex>(added.begin() - program_.constraints.begin());
    Assembly assembly(program_, in_force(step), progress_.posture(), first_new, end, now(), work_);
    for (ConstraintIndex index = first; index < first + added.size(); ++index) {
      if (!assembly.add(index)) {
        Failure failure = explain(program_, assembly.constraints(), assembly.posture(), now());
        failure.constraint = failure.cause.empty() ? index : failure.constraint;
        failure.gave_up = work_.is_spent();
        return failure;
      }
    }
    for (ConstraintIndex index = first; index < first + added.size(); ++index) {
      assembly.leave_boundary(index);
    }
    ++progress_.steps;
    for (MoverIndex mover = first_new; mover < end; ++mover) {
      for (Moment& moment : moments_) {
        moment.posture[mover] = assembly.posture()[mover];
      }
      if (!progress_.origin.empty()) {
        progress_.origin[mover] = assembly.posture()[mover];
      }
    }
    record({now(), assembly.posture()}, differ(progress_.posture(), assembly.posture()));
    return std::nullopt;
  }

 private:
  [[nodiscard]] Precise now() const { return moments_[0].time; }

  [[nodiscard]] bool differ(const Posture& a, const Posture& b) const {
    return change_between(program_, a, b).travel > shifted(program_.size, tuning::mechanism_tolerance_exponent);
  }

  /// Those that have begun, and still hold in this step.
  std::vector<ConstraintIndex> in_force(StepIndex step) {
    std::vector<ConstraintIndex> found;
    for (ConstraintIndex index = 0; index < program_.constraints.size(); ++index) {
      if (const Constraint& each = program_.constraints[index]; each.from < progress_.steps && step < each.until) {
        found.push_back(index);
      }
    }
    work_.left -= std::ssize(program_.constraints);
    return found;
  }

  Equations equations_of(std::span<const ConstraintIndex> constraints, Precise time) {
    std::vector freedoms(program_.steps[progress_.steps - 1].movers, Freedom::free);
    freedoms.resize(program_.movers.size(), Freedom::held);
    return {program_, constraints, freedoms, time, work_};
  }

  /// As long as the last motion allows.
  [[nodiscard]] Precise usual_stride(Precise time) const {
    if (moments_.size() < 2) {
      return time - now();
    }
    const Precise turn = change_between(program_, moments_[1].posture, moments_[0].posture).turn;
    const Precise allowed = tuning::mechanism_part_turn * (now() - moments_[1].time);
    return turn * (time - now()) <= allowed ? time - now() : allowed / turn;
  }

  Attempt solve(std::span<const ConstraintIndex> constraints, Precise time) {
    const Posture& last = progress_.posture();
    Equations equations = equations_of(constraints, time);
    Attempt attempt = settle(equations, predict(program_, moments_, time));
    if (!attempt.holds() && moments_.size() > 1) {
      attempt = settle(equations, last);
    }
    if (!attempt.holds()) {
      return attempt;
    }
    const bool rested = moments_.size() < 2 || !differ(moments_[1].posture, last);
    if (rested && !progress_.origin.empty() && differ(progress_.origin, last) && differ(last, attempt.posture)) {
      attempt = resume(equations, std::move(attempt));
    }
    // A freedom that opens only at a dead point is not one to stop for.
    if (leaves_freedom(equations, last, attempt.posture)) {
      attempt = relax(equations, std::move(attempt), last);
    }
    return attempt.touching == 0 ? attempt : prefer_inside(equations, std::move(attempt));
  }

  /// After a rest at a dead point, it takes the branch that lies along the way that it came, forwards or back.
  Attempt resume(Equations& equations, Attempt nearest) {
    const Posture& last = progress_.posture();
    const auto along = [&](Precise travel) { return carried_on(program_, progress_.origin, last, travel); };
    const auto swerve_of = [&](const Posture& posture) {
      const Precise travel = change_between(program_, last, posture).travel;
      return std::min(change_between(program_, along(travel), posture).travel,
                      change_between(program_, along(-travel), posture).travel) /
             travel;
    };
    if (is_jump(nearest.posture) || swerve_of(nearest.posture) <= tuning::mechanism_swerve) {
      return nearest;
    }
    const Precise least = change_between(program_, last, nearest.posture).travel;
    for (int moves = 1; moves <= tuning::mechanism_crossing_moves; moves *= 2) {
      for (const int way : {moves, -moves}) {
        Attempt other = descend(equations, along(way * least));
        if (other.holds() && other.rivals(nearest) && differ(last, other.posture) && !is_jump(other.posture) &&
            swerve_of(other.posture) <= tuning::mechanism_swerve) {
          return other;
        }
      }
    }
    return nearest;
  }

  /// Where a branch runs along the boundary of a strict inequality, one that crosses it and goes inside is better.
  Attempt prefer_inside(Equations& equations, Attempt attempt) {
    const Posture& last = progress_.posture();
    const Precise reach = tuning::mechanism_crossing_moves * change_between(program_, last, attempt.posture).travel;
    equations.set_margin(reach);
    Posture pushed = descend(equations, attempt.posture, Weights::graded, 1).posture;
    equations.set_margin(0);
    Attempt inside = descend(equations, std::move(pushed));
    if (!inside.rivals(attempt) || inside.touching >= attempt.touching) {
      return attempt;
    }
    inside = relax(equations, std::move(inside), last);
    const bool is_near = change_between(program_, attempt.posture, inside.posture).travel <= 2 * reach;
    return is_near && inside.touching < attempt.touching ? inside : attempt;
  }

  /// Whether the branch goes on beyond the inequalities.
  bool is_blocked(std::vector<ConstraintIndex> constraints, Precise time) {
    const auto is_inequality = [&](ConstraintIndex index) {
      return program_.constraints[index].kind != Constraint::Kind::zero;
    };
    if (std::erase_if(constraints, is_inequality) == 0 || constraints.empty()) {
      return false;
    }
    Equations equations = equations_of(constraints, time);
    return settle(equations, predict(program_, moments_, time)).holds();
  }

  /// Where a branch has ended, any other will do. One that an inequality blocks is not left for another.
  std::optional<Failure> leap(std::vector<ConstraintIndex> constraints, Precise time) {
    if (constraints.empty()) {
      record({time, progress_.posture()}, true);
      return std::nullopt;
    }
    Failure failure = explain(program_, constraints, progress_.posture(), time);
    failure.is_blocked = is_blocked(constraints, time);
    std::erase(constraints, failure.constraint);
    const MoverIndex end = program_.steps[progress_.steps - 1].movers;
    Assembly assembly(program_, std::move(constraints), progress_.posture(), end, end, time, work_);
    if (!assembly.repair(failure.constraint)) {
      failure.gave_up = work_.is_spent();
      return failure;
    }
    if (failure.is_blocked && is_jump(assembly.posture())) {
      return failure;
    }
    record({time, assembly.posture()}, true);
    return std::nullopt;
  }

  [[nodiscard]] bool is_jump(const Posture& posture) const {
    return change_between(program_, progress_.posture(), posture).turn > 2 * tuning::mechanism_part_turn;
  }

  void record(Moment moment, bool jumps) {
    if (differ(progress_.posture(), moment.posture)) {
      progress_.origin = jumps ? Posture{} : progress_.posture();
    }
    if (jumps) {
      moments_.clear();
    } else if (moment.time - now() < tuning::mechanism_instant) {
      moments_.erase(moments_.begin());
    }
    moments_.insert(moments_.begin(), std::move(moment));
    moments_.resize(std::min(moments_.size(), tuning::mechanism_history));
  }

  const Program& program_;
  Progress& progress_;
  std::vector<Moment>& moments_;
  Work& work_;
};

}  // namespace

void Moment::fields(Fields& field) {
  field("time", time);
  field("posture", posture);
}

void Progress::fields(Fields& field) {
  field("steps", steps);
  field("moments", moments);
  field("origin", origin);
}

Progress start_of(const Program& program) { return {.moments = {{.posture = home_posture(program)}}}; }

bool has_appeared(const Program& program, const Progress& progress, const Thing& thing) {
  return thing.mover && progress.steps > 0 && *thing.mover < program.steps[progress.steps - 1].movers;
}

std::optional<Failure> advance(const Program& program, Progress& progress, Precise time, Work& work) {
  Tracker tracker(program, progress, work);
  while (progress.steps < program.steps.size() && program.steps[progress.steps].time <= time) {
    std::optional<Failure> failure = tracker.follow(program.steps[progress.steps].time, true);
    if (failure = failure ? failure : tracker.begin_step(); failure) {
      return failure;
    }
  }
  return tracker.follow(time, false);
}

}  // namespace pawl::mechanisms
