#include "app/highlight.hpp"

#include <algorithm>

#include "pawl/replay/playback.hpp"

namespace pawl::app {
namespace {

/// In metres. What is farther from a player than this would leave the player a speck.
constexpr Fixed surroundings = 5;

bool is_near(const Item& item, const Vector3& centre) { return length(item.pose.position - centre) < surroundings; }

Fixed fall_near(const Vector3& centre, const Frame& earlier, const Frame& frame) {
  Fixed fall;
  for (const Item& item : frame.items) {
    if (const Item* before = earlier.find(item.id); before != nullptr && is_near(item, centre)) {
      fall += std::max(before->pose.position.y - item.pose.position.y, Fixed{});
    }
  }
  return fall;
}

}  // namespace

Highlight find_highlight(const Recording& recording) {
  FramePlayback playback(recording);
  Highlight best{playback.frame(), playback.frame()};
  Fixed most;
  for (Frame earlier = playback.frame(); playback.step(); earlier = playback.frame()) {
    const Frame& frame = playback.frame();
    for (const Player& player : frame.players) {
      const Item* self = frame.find(player.item);
      const Fixed fall = self == nullptr ? Fixed{} : fall_near(self->pose.position, earlier, frame);
      if (fall > most) {
        most = fall;
        best = {frame, frame};
        std::erase_if(best.subject.items, [&](const Item& item) { return !is_near(item, self->pose.position); });
      }
    }
  }
  return best;
}

}  // namespace pawl::app
