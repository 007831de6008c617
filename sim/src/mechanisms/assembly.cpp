#include "mechanisms/assembly.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace pawl::mechanisms {
namespace {

/// Groups up to this many things are all tried, and beyond it every power of two.
constexpr unsigned small_group = 3;

}  // namespace

Assembly::Assembly(const Program& program, std::vector<ConstraintIndex> constraints, Posture posture,
                   MoverIndex first_new, MoverIndex end, Precise time, Work& work)
    : program_(program),
      constraints_(std::move(constraints)),
      posture_(std::move(posture)),
      first_new_(first_new),
      end_(end),
      time_(time),
      work_(work) {}

bool Assembly::add(ConstraintIndex constraint) {
  constraints_.push_back(constraint);
  Equations alone = equations_for({}, Freedom::held);
  return descend(alone, posture_, Weights::graded, 1).misfit <= tuning::mechanism_converged ||
         place_new_movers(constraint) || move_few(constraint) || move_any(constraint);
}

bool Assembly::repair(ConstraintIndex constraint) {
  constraints_.push_back(constraint);
  return move_any(constraint);
}

bool Assembly::place_new_movers(ConstraintIndex constraint) {
  const std::vector<Group> groups = groups_about(constraint, first_new_);
  if (groups.empty()) {
    return false;
  }
  for (const Group& group : {groups.front(), groups.back()}) {
    Equations sliding = equations_for(group, Freedom::sliding);
    if (Attempt attempt = descend(sliding, posture_); attempt.is_exact()) {
      posture_ = relax(sliding, std::move(attempt), posture_).posture;
      return true;
    }
  }
  return move_first_that_will_do(groups);
}

bool Assembly::move_few(ConstraintIndex constraint) {
  std::vector<Group> groups = first_new_ > 0 ? groups_about(constraint, 0) : std::vector<Group>();
  groups.resize(std::min<std::size_t>(groups.size(), small_group));
  return move_first_that_will_do(groups);
}

bool Assembly::move_first_that_will_do(std::span<const Group> groups) {
  for (const Group& group : groups) {
    Equations equations = equations_for(group, Freedom::free);
    Attempt attempt = descend(equations, posture_);
    attempt = attempt.is_exact() ? relax(equations, std::move(attempt), posture_)
                                 : restart(equations, group, tuning::mechanism_restarts);
    if (attempt.holds()) {
      // What is only within tolerance may become exact once everything can move.
      const bool is_exact = attempt.is_exact();
      posture_ = std::move(attempt.posture);
      return is_exact;
    }
  }
  return false;
}

bool Assembly::move_any(ConstraintIndex constraint) {
  Group all(end_);
  std::iota(all.begin(), all.end(), 0U);
  Equations equations = equations_for(all, Freedom::free);
  Attempt attempt = settle(equations, posture_);
  if (attempt.holds()) {
    attempt = relax(equations, std::move(attempt), posture_);
  }
  for (const Group& group : attempt.holds() ? std::vector<Group>() : groups_about(constraint, 0)) {
    attempt = attempt.holds() ? std::move(attempt) : restart(equations, group, tuning::mechanism_restarts);
  }
  if (!attempt.holds()) {
    attempt = restart(equations, all, tuning::mechanism_last_restarts);
  }
  if (!attempt.holds()) {
    return false;
  }
  posture_ = std::move(attempt.posture);
  return true;
}

void Assembly::leave_boundary(ConstraintIndex constraint) {
  Equations alone(program_, {&constraint, 1}, std::vector(posture_.size(), Freedom::held), time_, work_);
  if (descend(alone, posture_, Weights::graded, 1).touching == 0) {
    return;
  }
  std::vector<Group> groups = groups_about(constraint, first_new_ < end_ ? first_new_ : 0);
  groups.resize(std::min<std::size_t>(groups.size(), small_group));
  for (const Group& group : groups) {
    Equations equations = equations_for(group, Freedom::free);
    const int touching = descend(equations, posture_, Weights::graded, 1).touching;
    if (Attempt other = restart(equations, group, tuning::mechanism_restarts);
        other.is_exact() && other.touching < touching) {
      posture_ = std::move(other.posture);
      return;
    }
  }
}

Equations Assembly::equations_for(const Group& group, Freedom freedom) const {
  std::vector freedoms(posture_.size(), Freedom::held);
  for (const MoverIndex mover : group) {
    freedoms[mover] = freedom;
  }
  return {program_, constraints_, freedoms, time_, work_};
}

// A group takes in every unknown that it meets, and then the newest thing.
std::vector<Assembly::Group> Assembly::groups_about(ConstraintIndex constraint, MoverIndex first) const {
  std::vector<std::vector<ConstraintIndex>> uses(end_);
  for (const ConstraintIndex index : constraints_) {
    for (const MoverIndex mover : program_.constraints[index].movers) {
      uses[mover].push_back(index);
    }
    work_.left -= std::ssize(program_.constraints[index].movers);
  }
  std::vector<bool> met(end_);
  std::vector<bool> followed(program_.constraints.size());
  Group waiting;
  const auto follow = [&](ConstraintIndex index) {
    for (const MoverIndex mover : program_.constraints[index].movers) {
      if (mover >= first && !met[mover]) {
        met[mover] = true;
        waiting.push_back(mover);
      }
    }
    followed[index] = true;
  };
  const auto is_thing = [&](MoverIndex mover) { return program_.movers[mover].thing.has_value(); };
  const auto next = [&] {
    return std::ranges::max_element(waiting, {}, [&](MoverIndex mover) { return std::pair(!is_thing(mover), mover); });
  };
  std::vector<Group> groups;
  Group group;
  unsigned things = 0;
  for (follow(constraint); !waiting.empty();) {
    const MoverIndex mover = group.emplace_back(*next());
    std::erase(waiting, mover);
    things += is_thing(mover) ? 1U : 0U;
    for (const ConstraintIndex index : uses[mover]) {
      if (!followed[index]) {
        follow(index);
      }
    }
    if (waiting.empty() || (is_thing(*next()) && (things <= small_group || std::has_single_bit(things)))) {
      groups.push_back(group);
    }
  }
  return groups;
}

Attempt Assembly::restart(Equations& equations, const Group& group, int count) {
  Attempt best;
  Precise least_motion = Precise::max();
  // A spatial mechanism leaves its plane only if it must.
  for (int index = 0; index < count * (program_.spatial ? 2 : 1) && !group.empty() && !work_.is_spent(); ++index) {
    if (index == count && best.holds()) {
      break;
    }
    const Weights weights = index % 4 == 3 ? Weights::even : Weights::graded;
    Attempt attempt = descend(equations, shaken(group, index, index >= count), weights);
    if (!attempt.holds() || !attempt.rivals(best)) {
      continue;
    }
    attempt = relax(equations, std::move(attempt), posture_);
    const Precise motion = motion_between(equations, posture_, attempt.posture);
    if (!best.rivals(attempt) || std::pair(attempt.touching, motion) < std::pair(best.touching, least_motion)) {
      best = std::move(attempt);
      least_motion = motion;
    }
  }
  return best;
}

// Nothing tells the scale of an unknown, or of a thing that is only a point, so the attempts run through several.
Posture Assembly::shaken(const Group& group, int attempt, bool deep) {
  constexpr int scales = 12;
  const Precise reach = Precise::power_of_two(3 * (attempt % scales) / 2);
  Posture posture = posture_;
  for (const MoverIndex index : group) {
    // Mostly, only a few beside the constraint's own are thrown, or some would always fall on a wrong branch.
    const Mover& mover = program_.movers[index];
    const bool is_own = std::ranges::binary_search(program_.constraints[constraints_.back()].movers, index);
    if (!is_own && attempt % 5 != 4 && (!mover.thing || random_.below(group.size()) > small_group)) {
      continue;
    }
    const bool has_size = mover.thing && program_.things[*mover.thing].radius > 0;
    Triple turn{};
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      if (axis < mover.slides && (axis < 2 || deep)) {
        posture[index].position[axis] += random_share(random_) * (has_size ? mover.radius : reach);
      }
      if (mover.turns > 0 && (axis == 2 || deep)) {
        turn[axis] = random_share(random_) * precise_pi;
      }
    }
    posture[index].rotation = turned(posture[index].rotation, turn);
  }
  return posture;
}

}  // namespace pawl::mechanisms
