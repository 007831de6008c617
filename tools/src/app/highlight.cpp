#include "app/highlight.hpp"

#include <algorithm>

#include "pawl/replay/playback.hpp"

namespace pawl::app {
namespace {

/// Where the item has got to since the earlier frame.
Vector3 travel(const Frame& earlier, const Item& item) {
  const Item* before = earlier.find(item.id);
  return before == nullptr ? Vector3{} : item.pose.position - before->pose.position;
}

Fixed total_fall(const Frame& earlier, const Frame& frame) {
  Fixed fall;
  for (const Item& item : frame.items) {
    fall += std::max(-travel(earlier, item).y, Fixed{});
  }
  return fall;
}

Frame subject_of(const Frame& earlier, Frame frame) {
  std::erase_if(frame.items, [&](const Item& item) {
    return travel(earlier, item) == Vector3{} && std::ranges::count(frame.players, item.id, &Player::item) == 0;
  });
  return frame;
}

}  // namespace

Highlight find_highlight(const Recording& recording) {
  FramePlayback playback(recording);
  Highlight best{playback.frame(), playback.frame()};
  Fixed most;
  for (Frame earlier = playback.frame(); playback.step(); earlier = playback.frame()) {
    if (const Fixed fall = total_fall(earlier, playback.frame()); fall > most) {
      most = fall;
      best = {playback.frame(), subject_of(earlier, playback.frame())};
    }
  }
  return best;
}

}  // namespace pawl::app
