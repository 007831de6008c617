#include "screens/picture.hpp"

#include <algorithm>

#include "pawl/render/offscreen.hpp"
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

Camera follow_camera(const Frame& frame, Seat seat, PictureSize size) {
  if (std::ranges::count(frame.players, seat, &Player::seat) == 0) {
    throw InputError("--follow: nobody is in seat " + std::to_string(static_cast<int>(seat)) + " at tick " +
                     std::to_string(frame.tick));
  }
  render::CameraRig rig;
  rig.follow(seat);
  return rig.aim(frame, size).camera;
}

}  // namespace

Camera camera_at(const Vector3& position, const Vector3& target) {
  const Vector3 way = target - position;
  return {position, atan2(-way.x, -way.z), atan2(way.y, length(Vector3{way.x, 0, way.z}))};
}

Camera standing_camera(const Frame& frame, const Frame& subject, const ViewDef& view, PictureSize size) {
  return view.camera ? camera_at(*view.camera, view.look_at) : unblocked_view(frame, subject, size);
}

Bytes draw_picture(const Frame& frame, const Frame& subject, const PictureDef& picture,
                   std::span<const Frame> earlier) {
  const PictureSize size{picture.size.width, picture.size.height};
  const Camera camera = picture.view.followed ? follow_camera(frame, *picture.view.followed, size)
                                              : standing_camera(frame, subject, picture.view, size);
  const Picture drawn =
      Offscreen({.size = size, .quality = static_cast<Quality>(picture.quality)}).draw(frame, camera, earlier);
  return picture.is_jpeg ? to_jpeg(drawn) : to_png(drawn);
}

}  // namespace pawl::app
