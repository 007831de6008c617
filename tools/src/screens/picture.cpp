#include <algorithm>

#include "pawl/render/offscreen.hpp"
#include "screens/screens.hpp"
#include "view/camera_rig.hpp"

namespace pawl::app {
namespace {

static_assert(remembered_seconds == effect_seconds);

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

Camera camera_for(const Frame& frame, const Frame& subject, const PictureDef& picture, PictureSize size) {
  if (picture.camera) {
    const Vector3 way = picture.look_at - *picture.camera;
    return {*picture.camera, atan2(-way.x, -way.z), atan2(way.y, length(Vector3{way.x, 0, way.z}))};
  }
  if (!picture.followed) {
    return unblocked_view(frame, subject, size);
  }
  if (std::ranges::count(frame.players, *picture.followed, &Player::seat) == 0) {
    throw InputError("--follow: nobody is in seat " + std::to_string(static_cast<int>(*picture.followed)) +
                     " at tick " + std::to_string(frame.tick));
  }
  render::CameraRig rig;
  rig.follow(*picture.followed);
  return rig.aim(frame, size).camera;
}

}  // namespace

Bytes draw_picture(const Frame& frame, const Frame& subject, const PictureDef& picture,
                   std::span<const Frame> earlier) {
  const PictureSize size{picture.size.width, picture.size.height};
  const Camera camera = camera_for(frame, subject, picture, size);
  const Picture drawn =
      Offscreen({.size = size, .quality = static_cast<Quality>(picture.quality)}).draw(frame, camera, earlier);
  return picture.is_jpeg ? to_jpeg(drawn) : to_png(drawn);
}

}  // namespace pawl::app
