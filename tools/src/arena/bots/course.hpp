// Finding a way on the chart.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/bots/chart.hpp"

namespace pawl::arena::bots {

/// The chart has a swimmer on the surface.
Vector3 afloat(const World& world, const Vector3& feet);
/// The nearest place at or under the point that no wall hides from it.
std::optional<PlaceNumber> place_near(const Chart& chart, const World& world, const Vector3& point);

struct Wishes {
  /// Water is then as good as land.
  bool frost = false;
  /// Places that have been tried in vain.
  std::span<const PlaceNumber> shunned{};
};

/// The cheapest way, by A* (Hart, Nilsson and Raphael, 1968). Its first link leads to `from`. Empty if none is found.
std::vector<Link> find_course(const Chart& chart, PlaceNumber from, PlaceNumber to, const Wishes& wishes);

}  // namespace pawl::arena::bots
