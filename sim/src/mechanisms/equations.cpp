#include "mechanisms/equations.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "mechanisms/mechanisms_tuning.hpp"

namespace pawl::mechanisms {
namespace {

// In multiplications, roughly. A node may be a sine, and a move takes a sine, a cosine and a root.
constexpr std::int64_t node_cost = 3;
constexpr std::int64_t source_cost = 20;
constexpr std::int64_t move_cost = 30;

}  // namespace

Equations::Equations(const Program& program, std::span<const ConstraintIndex> constraints,
                     std::span<const Freedom> freedoms, Precise time, Work& work)
    : program_(program), time_(time), work_(work), runs_(program.movers.size()) {
  for (auto mover = static_cast<MoverIndex>(runs_.size()); mover-- > 0;) {
    runs_[mover].first = static_cast<std::uint32_t>(coordinates_.size());
    for (std::uint32_t axis = 0; axis < program.movers[mover].slides && freedoms[mover] != Freedom::held; ++axis) {
      coordinates_.push_back({mover, axis, false});
    }
    for (std::uint32_t turn = 0; turn < program.movers[mover].turns && freedoms[mover] == Freedom::free; ++turn) {
      coordinates_.push_back({mover, 2 - turn, true});
    }
    runs_[mover].second = static_cast<std::uint32_t>(coordinates_.size());
  }
  std::vector<std::uint32_t> firsts(coordinates_.size());
  std::iota(firsts.begin(), firsts.end(), 0U);
  for (const ConstraintIndex index : constraints) {
    const Constraint& constraint = program.constraints[index];
    std::optional<std::uint32_t> first;
    for (const auto mover : std::views::reverse(constraint.movers)) {
      for (std::uint32_t coordinate = runs_[mover].first; coordinate < runs_[mover].second; ++coordinate) {
        first = first.value_or(coordinate);
        firsts[coordinate] = std::min(firsts[coordinate], *first);
      }
    }
    if (first || constraint.movers.empty() || index == constraints.back()) {
      constraints_.push_back(index);
      rows_.insert(rows_.end(), constraint.rows.size(), {.constraint = index});
    }
  }
  normal_ = Envelope(std::move(firsts));
  work_.left -= std::ssize(constraints) + std::ssize(runs_) + normal_.cost() / move_cost;
}

/// Returns false if a thing is out of range.
bool Equations::read_sources(const Constraint& constraint, const Posture& posture) {
  arms_.clear();
  inputs_.clear();
  for (const Source& source : constraint.sources) {
    Triple input{time_};
    Triple& arm = arms_.emplace_back();
    if (source.kind != Source::Kind::time) {
      const Placement& placement = posture[source.mover];
      arm = source.arm == Triple{} ? Triple{} : rotate(placement.rotation, source.arm);
      input = source.kind == Source::Kind::point ? placement.position + arm : arm;
      if (program_.movers[source.mover].thing && extent(input) > limits::mechanism_coordinate) {
        return false;
      }
    }
    inputs_.insert(inputs_.end(), input.begin(), input.end());
  }
  return true;
}

std::optional<Equations::Fault> Equations::visit(const Posture& posture, bool with_slopes) {
  if (with_slopes) {
    slopes_.clear();
  }
  auto row = rows_.begin();
  for (const ConstraintIndex index : constraints_) {
    const Constraint& constraint = program_.constraints[index];
    work_.left -= (node_cost * std::ssize(constraint.tape.nodes()) + source_cost * std::ssize(constraint.sources)) *
                  (with_slopes ? 2 : 1);
    if (!read_sources(constraint, posture)) {
      return Fault{index, "a coordinate out of range"};
    }
    if (const auto fault = constraint.tape.evaluate(inputs_, values_)) {
      return Fault{index, fault->cause};
    }
    for (const expressions::NodeIndex output : constraint.rows) {
      if (with_slopes) {
        find_slopes(constraint, output, *row);
      }
      row->value = values_[output] * row->gain + (constraint.kind == Constraint::Kind::negative ? margin_ : 0);
      row->excess = constraint.kind == Constraint::Kind::zero ? row->value : std::max<Precise>(row->value, 0);
      ++row;
    }
  }
  return std::nullopt;
}

void Equations::find_slopes(const Constraint& constraint, expressions::NodeIndex output, Row& row) {
  constraint.tape.differentiate(output, values_, node_slopes_);
  source_slopes_.assign(constraint.sources.size(), {});
  Precise steepest = 0;
  for (std::size_t index = 0; index <= output; ++index) {
    const expressions::Node& node = constraint.tape.nodes()[index];
    if (node.operation == expressions::Operation::input &&
        constraint.sources[node.first / 3].kind != Source::Kind::time) {
      steepest = std::max(steepest, abs(source_slopes_[node.first / 3][node.first % 3] += node_slopes_[index]));
    }
  }
  const int exponent = steepest == 0 ? 0 : std::min(1 - exponent_of(steepest), tuning::mechanism_row_gain_exponent);
  row.gain = Precise::power_of_two(exponent);
  for (const auto mover : std::views::reverse(constraint.movers)) {
    const auto [first, end] = runs_[mover];
    Triple slide{};
    Triple turn{};
    for (std::size_t source = 0; source < constraint.sources.size() && first < end; ++source) {
      if (const Triple& slope = source_slopes_[source]; constraint.sources[source].mover == mover) {
        slide = constraint.sources[source].kind == Source::Kind::point ? slide + slope : slide;
        turn = turn + cross(arms_[source], slope);
      }
    }
    for (std::uint32_t index = first; index < end; ++index) {
      const Coordinate& coordinate = coordinates_[index];
      const Precise slope =
          coordinate.is_turn ? turn[coordinate.axis] / program_.movers[mover].radius : slide[coordinate.axis];
      if (slope != 0) {
        slopes_.push_back({index, slope * row.gain});
      }
    }
  }
  work_.left -= std::ssize(constraint.movers) * std::ssize(constraint.sources);
  row.end = slopes_.size();
}

std::vector<Precise> Equations::least_squares(std::span<const Precise> errors, std::span<const int> dampings,
                                              bool inequalities) {
  constexpr Precise boost = Precise::power_of_two(tuning::mechanism_jacobian_exponent);
  std::vector<Precise> step(coordinates_.size());
  work_.left -= normal_.cost();
  if (work_.is_spent()) {
    return step;
  }
  int exponent = exponent_of(0);
  for (const Precise error : errors) {
    exponent = std::max(exponent, exponent_of(error));
  }
  normal_.clear();
  for (std::size_t index = 0, begin = 0; index < rows_.size() && !work_.is_spent(); begin = rows_[index++].end) {
    const Row& row = rows_[index];
    if (program_.constraints[row.constraint].kind != Constraint::Kind::zero && (!inequalities || row.excess == 0)) {
      continue;
    }
    const Precise error = shifted(errors[index], -exponent);
    for (std::size_t own = begin; own < row.end; ++own) {
      const Precise boosted = slopes_[own].value * boost * boost;
      step[slopes_[own].coordinate] -= boosted * error;
      for (std::size_t other = begin; other <= own; ++other) {
        normal_.at(slopes_[own].coordinate, slopes_[other].coordinate) += boosted * slopes_[other].value;
      }
      work_.left -= static_cast<std::int64_t>(own - begin) + node_cost;
    }
  }
  for (std::uint32_t index = 0; index < step.size(); ++index) {
    normal_.at(index, index) += Precise::power_of_two(
        std::clamp(dampings[index] + 2 * tuning::mechanism_jacobian_exponent, tuning::mechanism_least_pivot_exponent,
                   tuning::mechanism_most_pivot_exponent));
  }
  normal_.solve(step, Precise::power_of_two(tuning::mechanism_least_pivot_exponent));
  for (Precise& each : step) {
    each = shifted(each, exponent);
  }
  return step;
}

std::vector<Precise> Equations::effect_of(std::span<const Precise> step) const {
  std::vector<Precise> effects(rows_.size());
  for (std::size_t row = 0, slope = 0; row < rows_.size(); ++row) {
    for (; slope < rows_[row].end; ++slope) {
      effects[row] += slopes_[slope].value * step[slopes_[slope].coordinate];
    }
  }
  return effects;
}

Posture Equations::moved(Posture posture, std::span<const Precise> step, Precise share) const {
  for (std::size_t mover = 0; mover < runs_.size(); ++mover) {
    Triple turn{};
    for (std::uint32_t index = runs_[mover].first; index < runs_[mover].second; ++index) {
      const Coordinate& coordinate = coordinates_[index];
      if (coordinate.is_turn) {
        turn[coordinate.axis] = step[index] * share / program_.movers[mover].radius;
      } else {
        posture[mover].position[coordinate.axis] += step[index] * share;
      }
    }
    posture[mover].rotation = turned(posture[mover].rotation, turn);
  }
  work_.left -= move_cost * std::ssize(step) + std::ssize(runs_);
  return posture;
}

std::vector<Precise> Equations::step_between(const Posture& from, const Posture& to) const {
  std::vector<Precise> step(coordinates_.size());
  for (std::size_t mover = 0; mover < runs_.size(); ++mover) {
    const Triple slide = to[mover].position - from[mover].position;
    const Triple arc = turn_between(from[mover].rotation, to[mover].rotation) * program_.movers[mover].radius;
    for (std::uint32_t index = runs_[mover].first; index < runs_[mover].second; ++index) {
      step[index] = (coordinates_[index].is_turn ? arc : slide)[coordinates_[index].axis];
    }
  }
  work_.left -= move_cost * std::ssize(step);
  return step;
}

}  // namespace pawl::mechanisms
