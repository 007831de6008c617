#include "view/camera_rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pawl::render {
namespace {

constexpr float steepest_pitch = 1.5F;
constexpr float zoom_per_notch = 1.2F;
/// How fast a held key zooms a diagram, and how far it can be zoomed either way.
constexpr float notches_per_second = 6;
constexpr float deepest_zoom = 1000;
/// The follow camera stops at this share of the way to a wall behind it.
constexpr float wall_margin = 0.9F;

/// The mean offset of what can move, apart from `from` itself.
glm::vec3 towards_action(const Frame& frame, const Vector3& from) {
  glm::vec3 sum(0);
  float count = 0;
  for (const Item& item : frame.items) {
    if (!item.scenery && item.pose.position != from) {
      sum += to_float(item.pose.position - from);
      ++count;
    }
  }
  return sum / std::max(count, 1.0F);
}

}  // namespace

void CameraRig::follow(Seat seat) {
  seat_ = seat;
  following_ = true;
}

void CameraRig::follow_next(const Frame& frame) {
  if (frame.players.empty()) {
    return;
  }
  const auto next = std::ranges::find_if(frame.players, [&](const Player& player) {
    return !seat_ || player.seat > *seat_ || (!following_ && player.seat == *seat_);
  });
  follow(next != frame.players.end() ? next->seat : frame.players.front().seat);
}

void CameraRig::toggle(const Frame& frame) {
  if (following_) {
    following_ = false;
  } else {
    follow_next(frame);
  }
}

void CameraRig::reframe() {
  following_ = false;
  flight_position_.reset();
  diagram_shift_ = glm::vec2(0);
  diagram_distance_ = 1;
}

void CameraRig::turn(glm::vec2 angles) {
  if (facing_diagram_) {
    pan({-angles.x, angles.y});
    return;
  }
  glm::vec2& heading = following_ ? heading_ : flight_heading_;
  heading.x = std::remainder(heading.x + angles.x, 2 * std::numbers::pi_v<float>);
  heading.y = std::clamp(heading.y + angles.y, -steepest_pitch, steepest_pitch);
  heading_chosen_ = heading_chosen_ || (following_ && angles != glm::vec2(0));
}

void CameraRig::zoom(float notches) {
  const float factor = std::pow(zoom_per_notch, notches);
  if (facing_diagram_) {
    diagram_distance_ = std::clamp(diagram_distance_ / factor, 1 / deepest_zoom, deepest_zoom);
  } else if (following_) {
    distance_ = std::clamp(distance_ / factor, 1.0F, 30.0F);
  } else {
    flight_speed_ = std::clamp(flight_speed_ * factor, 0.01F, 1e4F);
  }
}

void CameraRig::fly(glm::vec3 seconds) {
  if (facing_diagram_) {
    pan({seconds.x, seconds.z});
    zoom(notches_per_second * seconds.y);
  } else if (!following_ && flight_position_) {
    const Axes axes(flight_heading_.x, flight_heading_.y);
    const glm::vec3 way = seconds.x * axes.right + glm::vec3(0, seconds.y, 0) + seconds.z * axes.forward;
    *flight_position_ += to_fixed(flight_speed_ * way);
  }
}

Shot CameraRig::aim(const Frame& frame, PictureSize size) {
  facing_diagram_ = frame.diagram.has_value();
  if (facing_diagram_) {
    return face_diagram(frame, size);
  }
  if (following_) {
    const std::vector<Prop> props = figures_.props_of(frame);
    const Prop* prop = followed_prop(frame, props);
    return prop != nullptr ? chase(frame, props, *prop) : Shot{overview_of(frame, props, size)};
  }
  if (!flight_position_ && !(frame.items.empty() && frame.waters.empty())) {
    start_flight(frame, size);
  }
  return {{flight_position_.value_or(Vector3{}), to_fixed(flight_heading_.x), to_fixed(flight_heading_.y)}};
}

const Prop* CameraRig::followed_prop(const Frame& frame, Props props) const {
  const auto player = std::ranges::find(frame.players, *seat_, &Player::seat);
  return player != frame.players.end() ? find_prop(props, player->item) : nullptr;
}

Shot CameraRig::chase(const Frame& frame, Props props, const Prop& prop) {
  if (!heading_chosen_) {
    const glm::vec3 action = towards_action(frame, prop.item->pose.position);
    heading_.x = action.x != 0 || action.z != 0 ? std::atan2(-action.x, -action.z) : 0;
    heading_chosen_ = true;
  }
  // The view passes over the item's head, so that the item does not hide what it aims at.
  const float height = 2 * prop.radius();
  const glm::vec3 rise(0, 0.7F * height, 0);
  const Vector3 pivot = prop.centre + to_fixed(wall_margin * clear_share(props, prop.centre, rise) * rise);
  const glm::vec3 back = -distance_ * height * Axes(heading_.x, heading_.y).forward;
  const Vector3 position = pivot + to_fixed(wall_margin * clear_share(props, pivot, back) * back);
  return {
      .camera = {position, to_fixed(heading_.x), to_fixed(heading_.y)}, .focus = distance_ * height, .followed = seat_};
}

Shot CameraRig::face_diagram(const Frame& frame, PictureSize size) const {
  Camera camera = overview_of(frame, {}, size);
  const float distance = to_float(camera.position.z - middle_of(frame.diagram.value_or(Bounds{})).z);
  camera.position += to_fixed(distance * glm::vec3(diagram_shift_, diagram_distance_ - 1));
  return {camera};
}

void CameraRig::pan(glm::vec2 way) { diagram_shift_ += diagram_distance_ * way; }

void CameraRig::start_flight(const Frame& frame, PictureSize size) {
  const std::vector<Prop> props = figures_.props_of(frame);
  const Camera camera = overview_of(frame, props, size);
  flight_position_ = camera.position;
  flight_heading_ = {to_float(camera.yaw), to_float(camera.pitch)};
  // Two seconds take it to the nearest thing, whatever the scale of the scene.
  flight_speed_ = 0.5F * focus_of(props, camera.position);
}

}  // namespace pawl::render
