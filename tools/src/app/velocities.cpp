#include "app/velocities.hpp"

#include <map>
#include <string_view>

namespace pawl::app {
namespace {

/// As an axis times an angle, the short way round.
Vector3 turn_between(const Quaternion& from, const Quaternion& to) {
  const Quaternion turn = to * inverse(from);
  const Vector3 axis = Vector3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1 : 1);
  return normalized(axis) * (2 * atan2(length(axis), abs(turn.w)));
}

/// Hands each pose out once, so that markers that share a name pair up in order.
class PosesByName {
 public:
  explicit PosesByName(std::span<const Marker> markers) {
    for (const Marker& marker : markers) {
      poses_.emplace(marker.name, &marker.pose);
    }
  }

  const Pose* take(std::string_view name) {
    const auto found = poses_.lower_bound(name);
    return found != poses_.end() && found->first == name ? poses_.extract(found).mapped() : nullptr;
  }

 private:
  std::multimap<std::string_view, const Pose*> poses_;
};

}  // namespace

std::vector<Marker> with_velocities(std::span<const Marker> before, std::vector<Marker> markers,
                                    std::span<const Marker> after, std::uint32_t tick_rate) {
  PosesByName earlier(before);
  PosesByName later(after);
  for (Marker& marker : markers) {
    const Pose* from = earlier.take(marker.name);
    const Pose* to = later.take(marker.name);
    if (!marker.awake) {
      continue;
    }
    const Fixed rate = Fixed(static_cast<int>(tick_rate)) / (from != nullptr && to != nullptr ? 2 : 1);
    const Pose& start = from != nullptr ? *from : marker.pose;
    const Pose& end = to != nullptr ? *to : marker.pose;
    marker.velocity = (end.position - start.position) * rate;
    marker.angular_velocity =
        (turn_between(start.rotation, marker.pose.rotation) + turn_between(marker.pose.rotation, end.rotation)) * rate;
  }
  return markers;
}

}  // namespace pawl::app
