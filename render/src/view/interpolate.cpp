#include <algorithm>

#include "pawl/render/view.hpp"

namespace pawl {
namespace {

/// Turns the shorter way round. Over one tick, a straight blend cannot be told from an even turn.
Quaternion blend(const Quaternion& from, const Quaternion& to, Fixed fraction) {
  const bool opposed = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0;
  const Fixed rest = opposed ? fraction - 1 : 1 - fraction;
  return normalized(Quaternion{from.x * rest + to.x * fraction, from.y * rest + to.y * fraction,
                               from.z * rest + to.z * fraction, from.w * rest + to.w * fraction});
}

}  // namespace

Frame interpolate(const Frame& previous, const Frame& current, Fixed fraction) {
  Frame frame = current;
  if (fraction >= 1) {
    return frame;
  }
  fraction = std::max(fraction, Fixed{});
  auto before = previous.items.begin();
  for (Item& item : frame.items) {
    before = std::find_if(before, previous.items.end(), [&](const Item& other) { return other.id >= item.id; });
    if (before == previous.items.end() || before->id != item.id) {
      continue;
    }
    const Pose& from = before->pose;
    item.pose.position = from.position + (item.pose.position - from.position) * fraction;
    if (from.rotation != item.pose.rotation) {
      item.pose.rotation = blend(from.rotation, item.pose.rotation, fraction);
    }
  }
  return frame;
}

}  // namespace pawl
