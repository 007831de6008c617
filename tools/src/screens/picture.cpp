#include "screens/picture.hpp"

#include <algorithm>

#include "pawl/render/offscreen.hpp"
#include "view/camera_rig.hpp"

namespace pawl::app {
namespace {

static_assert(remembered_seconds == effect_seconds);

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

Camera standing_camera(const Frame& frame, const ViewDef& view, PictureSize size) {
  return view.camera ? camera_at(*view.camera, view.look_at) : overview(frame, size);
}

Bytes draw_picture(const Frame& frame, const PictureDef& picture, std::span<const Frame> earlier) {
  const PictureSize size{picture.size.width, picture.size.height};
  const Camera camera = picture.view.followed ? follow_camera(frame, *picture.view.followed, size)
                                              : standing_camera(frame, picture.view, size);
  const Picture drawn =
      Offscreen({.size = size, .quality = static_cast<Quality>(picture.quality)}).draw(frame, camera, earlier);
  return picture.is_jpeg ? to_jpeg(drawn) : to_png(drawn);
}

}  // namespace pawl::app
