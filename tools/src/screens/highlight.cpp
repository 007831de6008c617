#include <algorithm>
#include <memory>

#include "pawl/replay/playback.hpp"
#include "screens/screens.hpp"
#include "view/camera_rig.hpp"
#include "view/lens.hpp"

namespace pawl::app {
namespace {

/// In metres. What is farther from the camera than this is a speck.
constexpr Fixed surroundings = 25;

bool fires(const Frame& frame, const Player& player) {
  return frame.find(player.item) != nullptr && std::ranges::any_of(frame.effects, [&](const Effect& effect) {
           return effect.kind == Effect::Kind::gunfire && effect.source == player.item;
         });
}

/// How many things other than scenery a camera behind the player shows.
std::ptrdiff_t things_in_view(const Frame& frame, Seat seat) {
  const PictureSize size;
  render::CameraRig rig;
  rig.follow(seat);
  const Camera camera = rig.aim(frame, size).camera;
  const render::Lens lens(std::make_shared<const Frame>(frame), camera, seat, size, rig.figures());
  return std::ranges::count_if(lens.props(), [&](const render::Prop& prop) {
    const std::optional<glm::vec2> pixel = lens.project(prop.centre);
    return !prop.item->scenery && length(prop.centre - camera.position) < surroundings && pixel &&
           *pixel == clamp(*pixel, glm::vec2(0), glm::vec2(size.width, size.height)) && lens.in_sight(prop.centre);
  });
}

}  // namespace

Highlight find_highlight(const Recording& recording) {
  FramePlayback playback(recording);
  Highlight best;
  std::ptrdiff_t most = 0;
  while (playback.step()) {
    const Frame& frame = playback.frame();
    for (const Player& player : frame.players) {
      if (const std::ptrdiff_t things = fires(frame, player) ? things_in_view(frame, player.seat) : 0; things > most) {
        most = things;
        best = {frame, {.followed = player.seat}};
      }
    }
  }
  return most > 0 ? best : Highlight{playback.frame()};
}

}  // namespace pawl::app
