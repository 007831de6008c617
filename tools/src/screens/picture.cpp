#include <algorithm>

#include "pawl/render/offscreen.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

/// In metres. Anything nearer to the camera would fill the picture.
constexpr Fixed clearance = 4;

/// Whatever stands in the camera's face joins the subject, which makes the camera step back.
Camera unblocked_view(const Frame& frame, Frame subject, PictureSize size) {
  while (true) {
    const Camera camera = overview(subject, size);
    const auto blocker = std::ranges::find_if(frame.items, [&](const Item& item) {
      return !item.scenery && length(item.pose.position - camera.position) < clearance &&
             subject.find(item.id) == nullptr;
    });
    if (blocker == frame.items.end()) {
      return camera;
    }
    subject.items.insert(std::ranges::lower_bound(subject.items, blocker->id, {}, &Item::id), *blocker);
  }
}

}  // namespace

Bytes draw_picture(const Frame& frame, const Frame& subject, Size size, std::span<const Frame> earlier) {
  const PictureSize pixels{size.width, size.height};
  Offscreen offscreen({.size = pixels});
  return to_png(offscreen.draw(frame, unblocked_view(frame, subject, pixels), earlier));
}

}  // namespace pawl::app
