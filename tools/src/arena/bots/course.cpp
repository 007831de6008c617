#include "arena/bots/course.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "arena/bots/bots_tuning.hpp"
#include "arena/guards/instincts.hpp"
#include "arena/space.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena::bots {
namespace {

/// In centimetres, by sides and diagonals.
std::int64_t flat_cost(Cell from, Cell to) {
  const std::int64_t x = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t z = std::abs(std::int64_t{to.z} - from.z);
  return 100 * std::max(x, z) + 41 * std::min(x, z);
}

/// What is left to pay at the least, on foot or through one gate.
class Estimate {
 public:
  Estimate(const Chart& chart, Cell goal) : goal_(goal) {
    for (std::size_t gate = 0; gate < std::min(chart.fixtures.gates.size(), most_shortcuts); ++gate) {
      shortcuts_.emplace_back(cell_of(chart.fixtures.gates[gate].entry),
                              flat_cost(cell_of(chart.fixtures.gates[gate].exit), goal));
    }
  }

  std::int64_t operator()(Cell cell) const {
    std::int64_t least = flat_cost(cell, goal_);
    for (const auto& [entry, rest] : shortcuts_) {
      least = std::min(least, flat_cost(cell, entry) + rest);
    }
    return least;
  }

 private:
  Cell goal_;
  std::vector<std::pair<Cell, std::int64_t>> shortcuts_;
};

struct Visit {
  std::int64_t cost = std::numeric_limits<std::int64_t>::max();
  const Link* by = nullptr;
  PlaceNumber from = 0;
  bool done = false;
};

bool is_walled_off(const World& world, const Vector3& one, const Vector3& other) {
  return std::ranges::any_of(world.cast_ray_all(one + up * hip_height, other - one),
                             [&](const Hit& hit) { return world.type(hit.body) == BodyType::immovable; });
}

}  // namespace

Vector3 afloat(const World& world, const Vector3& feet) {
  const std::optional<WaterSample> water = water_at(world, feet + up * wall_gap);
  return {feet.x, water ? water->surface : feet.y, feet.z};
}

std::optional<PlaceNumber> place_near(const Chart& chart, const World& world, const Vector3& point) {
  if (!is_well_inside_world(point)) {
    return std::nullopt;
  }
  const Vector3 feet = afloat(world, point);
  const Cell centre = cell_of(feet);
  const auto span = static_cast<std::int32_t>(round(approach_length));
  std::vector<std::pair<Fixed, PlaceNumber>> nearby;
  for (std::int32_t x = centre.x - span; x <= centre.x + span; ++x) {
    const auto end = chart.cells.upper_bound({x, centre.z + span});
    for (auto cell = chart.cells.lower_bound({x, centre.z - span}); cell != end; ++cell) {
      for (const PlaceNumber place : cell->second) {
        const Vector3 offset = chart.places[place].feet - feet;
        if (offset.y < highest_jump && offset.y > -highest_drop) {
          nearby.emplace_back(length(level(offset)) + climb_weight * abs(offset.y), place);
        }
      }
    }
  }
  std::ranges::sort(nearby);
  for (std::size_t next = 0; next < std::min(nearby.size(), 2 * most_approaches); ++next) {
    if (!is_walled_off(world, feet, chart.places[nearby[next].second].feet)) {
      return nearby[next].second;
    }
  }
  return std::nullopt;
}

std::vector<Link> find_course(const Chart& chart, PlaceNumber from, PlaceNumber to, const Wishes& wishes) {
  const bool may_enter_traps = chart.places[from].trap;
  if (chart.places[to].trap && !may_enter_traps) {
    return {};
  }
  const Estimate estimate(chart, chart.places[to].cell);
  std::vector<Visit> visits(chart.places.size());
  // No two entries are equal, so every standard library takes them in the same order.
  using Entry = std::pair<std::int64_t, PlaceNumber>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  visits[from].cost = 0;
  open.emplace(0, from);
  for (std::size_t spent = 0; !open.empty() && !visits[to].done && spent < search_budget;) {
    const PlaceNumber here = open.top().second;
    open.pop();
    if (std::exchange(visits[here].done, true)) {
      continue;
    }
    ++spent;
    const std::int64_t so_far = visits[here].cost + (std::ranges::count(wishes.shunned, here) * shunned_cost);
    for (const Link& link : chart.places[here].links) {
      const Place& next = chart.places[link.to];
      const std::int64_t cost =
          so_far + link.cost + (next.roomy ? 0 : cramped_cost) + (next.wet && !wishes.frost ? swimming_cost : 0);
      if (Visit& visit = visits[link.to]; !visit.done && cost < visit.cost && (!next.trap || may_enter_traps)) {
        visit = {cost, &link, here};
        open.emplace(cost + estimate(next.cell), link.to);
      }
    }
  }
  std::vector<Link> course;
  if (visits[to].done) {
    for (PlaceNumber place = to; place != from; place = visits[place].from) {
      course.push_back(*visits[place].by);
    }
    course.push_back({.to = from});
    std::ranges::reverse(course);
  }
  return course;
}

}  // namespace pawl::arena::bots
