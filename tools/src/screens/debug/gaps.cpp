#include "screens/debug/gaps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "screens/debug/facts.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

struct Bearing {
  Pose pose{};
  Vector3 velocity{};
  Vector3 spin{};
};

double apart(const Vector3& a, const Vector3& b) { return length(render::to_double(a - b)); }

/// From the chord between them, which unlike their product keeps a single bit.
double apart(const Quaternion& a, const Quaternion& b) {
  const auto chord = [&](Fixed sign) {
    return std::hypot(apart(Vector3{a.x, a.y, a.z}, Vector3{b.x, b.y, b.z} * sign),
                      render::to_double(a.w - b.w * sign));
  };
  return 4 * std::asin(std::min(std::min(chord(1), chord(-1)) / 2, 1.0));
}

std::optional<Gap> gap_of(const Item& a, const Item& b, const Exhibit& first, const Exhibit& second) {
  const std::optional<BodyId> body = second.body_of(a.id) ? first.body_of(a.id) : std::nullopt;
  const auto bearing_of = [&](const Item& item, const World* world) {
    return body ? Bearing{world->pose(*body), world->velocity(*body), world->angular_velocity(*body)}
                : Bearing{item.pose};
  };
  const Bearing one = bearing_of(a, first.world);
  const Bearing other = bearing_of(b, second.world);
  for (const auto& [kind, size, least] :
       {std::tuple{Gap::Kind::position, apart(one.pose.position, other.pose.position), tuning::least_recorded_gap},
        {Gap::Kind::rotation, apart(one.pose.rotation, other.pose.rotation), tuning::least_recorded_turn},
        {Gap::Kind::velocity, apart(one.velocity, other.velocity), 0},
        {Gap::Kind::spin, apart(one.spin, other.spin), 0}}) {
    if (size > (body ? 0 : least)) {
      return Gap{a.id, name_of(a), kind, size};
    }
  }
  return a.look != b.look ? std::optional(Gap{a.id, name_of(a), Gap::Kind::look}) : std::nullopt;
}

/// With the largest prefix that leaves a digit before the point.
std::string in_metres(double size) {
  for (const auto& [unit, scale] : {std::pair{"m", 1.0}, {"mm", 1e3}, {"µm", 1e6}}) {
    if (size * scale >= 1) {
      return fmt::format("{:.4g} {}", size * scale, unit);
    }
  }
  return fmt::format("{:.3g} nm", size * 1e9);
}

}  // namespace

std::vector<Gap> gaps_between(const Exhibit& first, const Exhibit& second) {
  std::vector<Gap> gaps;
  for (const Item& item : first.current.items) {
    if (const Item* other = second.current.find(item.id); other == nullptr) {
      gaps.push_back({item.id, name_of(item), Gap::Kind::only_in_first});
    } else if (std::optional<Gap> gap = gap_of(item, *other, first, second)) {
      gaps.push_back(std::move(*gap));
    }
  }
  for (const Item& item : second.current.items) {
    if (first.current.find(item.id) == nullptr) {
      gaps.push_back({item.id, name_of(item), Gap::Kind::only_in_second});
    }
  }
  std::ranges::sort(gaps, {}, [](const Gap& gap) { return std::tuple{gap.kind, -gap.size, gap.item}; });
  return gaps;
}

std::string to_string(const Gap& gap) {
  switch (gap.kind) {
    case Gap::Kind::only_in_first:
      return "only in A";
    case Gap::Kind::only_in_second:
      return "only in B";
    case Gap::Kind::position:
      return in_metres(gap.size);
    case Gap::Kind::rotation:
      return fmt::format("{:.3g}°", gap.size * 180 / std::numbers::pi);
    case Gap::Kind::velocity:
      return in_metres(gap.size) + "/s";
    case Gap::Kind::spin:
      return fmt::format("{:.3g} rad/s", gap.size);
    case Gap::Kind::look:
      break;
  }
  return "shape or look";
}

}  // namespace pawl::app
