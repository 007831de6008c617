#include "view/camera_rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "view/lens.hpp"

namespace pawl::render {
namespace {

constexpr float steepest_pitch = 1.5F;
constexpr float zoom_per_notch = 1.2F;
/// How fast a held key zooms a diagram, and how far it can be zoomed either way.
constexpr float notches_per_second = 6;
constexpr float deepest_zoom = 1000;
/// The follow camera stops at this share of the way to a wall behind it.
constexpr float wall_margin = 0.9F;
/// Shares of its length that the camera's boom regains in a second.
constexpr float boom_recovery = 2;
/// Above the item's centre, in half heights: 1.6 m for a player of 1.8 m.
constexpr float eye_level = 7.0F / 9;
/// From the eye, in sizes of the item. Past a person's size, the camera only rises.
constexpr float shoulder_right = 0.3F;
constexpr float shoulder_up = 0.12F;
constexpr float above_the_dead = 0.5F;
constexpr float person_size = 2;
/// Aim passes over what is nearer than this, in sizes of the player, such as their own weapon.
constexpr float nearest_aim = 0.6F;
/// In sizes of the player. A new item that is nearer than this to the last is a vehicle, or a corrected guess.
constexpr float rebirth_distance = 3;
/// In metres. A moving thing of a greater radius, such as a door or a lift, stops the camera as scenery does.
constexpr float wall_radius = 1.2F;

/// How far the camera may go along a path, as a share of it.
float room_along(Props props, ItemId followed, const Vector3& start, glm::vec3 path) {
  float share = clear_share(props, start, path);
  for (const Prop& prop : props) {
    const Item& item = *prop.item;
    if (!item.scenery && item.id != followed && item.look.material != Material::glass && prop.radius() > wall_radius) {
      share = std::min(share, clear_share(prop, start, path));
    }
  }
  return wall_margin * share;
}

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
  item_.reset();
  stance_.reset();
  living_stance_.reset();
  following_ = true;
}

void CameraRig::follow(ItemId item) {
  if (!following_) {
    heading_ = flight_heading_;
    heading_chosen_ = true;
  }
  item_ = item;
  stance_.reset();
  following_ = true;
}

void CameraRig::follow_next(const Frame& frame) {
  if (frame.players.empty()) {
    return;
  }
  const auto next = std::ranges::find_if(frame.players, [&](const Player& player) {
    return !seat_ || player.seat > *seat_ || ((!following_ || item_) && player.seat == *seat_);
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

void CameraRig::fly_from(const Camera& camera) {
  following_ = false;
  flight_position_ = camera.position;
  flight_heading_ = {to_float(camera.yaw), to_float(camera.pitch)};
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
    distance_ = std::clamp(distance_ / factor, 0.5F, 100.0F);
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

Shot CameraRig::aim(const Frame& frame, PictureSize size, float seconds) {
  facing_diagram_ = frame.diagram.has_value();
  if (facing_diagram_) {
    return face_diagram(frame, size);
  }
  if (following_) {
    std::optional<Shot> shot = chase(frame, seconds);
    return shot ? std::move(*shot) : Shot{overview_of(frame, figures_.props_of(frame), size)};
  }
  if (!flight_position_ && !(frame.items.empty() && frame.waters.empty())) {
    start_flight(frame, size);
  }
  return {{flight_position_.value_or(Vector3{}), to_fixed(flight_heading_.x), to_fixed(flight_heading_.y)}};
}

glm::vec2 CameraRig::heading_from_eye(Props props) const {
  if (!stance_) {
    return heading_;
  }
  const glm::vec3 forward = Axes(heading_.x, heading_.y).forward;
  const Vector3 start = stance_->shoulder + to_fixed(nearest_aim * stance_->size * forward);
  const std::optional<Pick> target = pick(props, {start, forward}, stance_->item);
  if (!target) {
    return heading_;
  }
  const glm::vec3 way = to_float(target->point - stance_->eye);
  return {std::atan2(-way.x, -way.z), std::atan2(way.y, std::hypot(way.x, way.z))};
}

std::optional<Shot> CameraRig::chase(const Frame& frame, float seconds) {
  const std::vector<Prop> props = figures_.props_of(frame);
  const auto found = item_ ? frame.players.end() : std::ranges::find(frame.players, *seat_, &Player::seat);
  const Player* player = found != frame.players.end() ? &*found : nullptr;
  if (!item_ && player == nullptr) {
    stance_.reset();
  } else if (const Prop* prop = find_prop(props, item_ ? *item_ : player->item)) {
    take_stance(frame, props, *prop, player);
  }
  if (!stance_) {
    return std::nullopt;
  }
  const float reach = distance_ * stance_->size;
  const glm::vec3 back = -reach * Axes(heading_.x, heading_.y).forward;
  boom_ = std::min(boom_ + boom_recovery * seconds, room_along(props, stance_->item, stance_->shoulder, back));
  return Shot{.camera = {stance_->shoulder + to_fixed(boom_ * back), to_fixed(heading_.x), to_fixed(heading_.y)},
              .focus = reach,
              .followed = followed()};
}

bool CameraRig::starts_new_life(const Prop& prop) const {
  return living_stance_ && living_stance_->item != prop.item->id &&
         length(to_float(prop.centre - living_stance_->eye)) > rebirth_distance * living_stance_->size;
}

void CameraRig::take_stance(const Frame& frame, Props props, const Prop& prop, const Player* player) {
  const bool lives = player != nullptr && player->life > Fixed{};
  // The heading of the last life would often leave the player facing a wall.
  if (lives && starts_new_life(prop)) {
    heading_.y = first_pitch;
    heading_chosen_ = false;
  }
  if (!heading_chosen_) {
    const glm::vec3 action = towards_action(frame, prop.item->pose.position);
    heading_.x = action.x != 0 || action.z != 0 ? std::atan2(-action.x, -action.z) : 0;
    heading_chosen_ = true;
  }
  // The dead may be followed by one limb, which should not pull the camera in.
  const bool dead = player != nullptr && player->life == Fixed{} && stance_;
  Stance stance{prop.item->id, prop.centre, prop.centre, dead ? stance_->size : 2 * prop.radius()};
  if (player != nullptr) {
    stance.eye += to_fixed(glm::vec3(0, eye_level * prop.half_height(), 0));
    const glm::vec3 aside = shoulder_right * std::min(stance.size, person_size) * Axes(heading_.x, 0).right +
                            glm::vec3(0, (dead ? above_the_dead : shoulder_up) * stance.size, 0);
    stance.shoulder = stance.eye + to_fixed(room_along(props, stance.item, stance.eye, aside) * aside);
  }
  stance_ = stance;
  if (lives) {
    living_stance_ = stance;
  }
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
  fly_from(camera);
  // Two seconds take it to the nearest thing, whatever the scale of the scene.
  flight_speed_ = 0.5F * focus_of(props, camera.position);
}

}  // namespace pawl::render
