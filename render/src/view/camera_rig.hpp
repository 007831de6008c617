// The cameras of a window, and the choice between them.
#pragma once

#include <optional>

#include "draw/draw_list.hpp"

namespace pawl::render {

class CameraRig {
 public:
  void follow(Seat seat);
  /// Circles round any item, and stays where it was if the item goes.
  void follow(ItemId item);
  /// Follows the player after the present one, or the present one if the camera was free.
  void follow_next(const Frame& frame);
  /// Switches between following and flying, if there is anyone to follow.
  void toggle(const Frame& frame);
  /// Flies free, starting from the overview of the next frame.
  void reframe();
  void fly_from(const Camera& camera);

  /// In radians, to the left and upwards.
  void turn(glm::vec2 angles);
  /// In notches of a wheel: nearer when following, faster when flying.
  void zoom(float notches);
  /// Seconds of flight to the right, straight up and along the view.
  void fly(glm::vec3 seconds);
  // While the last frame aimed at is a diagram, those three pan and zoom instead.

  /// `seconds` since the last call let a camera that a wall had pushed in glide out again.
  Shot aim(const Frame& frame, PictureSize size, float seconds = 0);

  /// The player whom the camera is behind.
  [[nodiscard]] std::optional<Seat> followed() const {
    return following_ && !item_ && !facing_diagram_ ? seat_ : std::nullopt;
  }
  /// The follow camera's yaw and pitch, which flying leaves alone.
  [[nodiscard]] glm::vec2 heading() const { return heading_; }
  /// The yaw and pitch from the followed player's eye to what is in the middle of the view. The camera stands beside
  /// the eye, so these differ from `heading`. The props are of the last frame aimed at.
  [[nodiscard]] glm::vec2 heading_from_eye(Props props) const;
  Figures& figures() { return figures_; }

 private:
  struct Stance {
    ItemId item{};
    Vector3 eye{};
    /// The camera is straight behind this.
    Vector3 shoulder{};
    /// Across the item, in metres.
    float size = 0;
  };

  std::optional<Shot> chase(const Frame& frame, float seconds);
  void take_stance(const Frame& frame, Props props, const Prop& prop, const Player* player);
  [[nodiscard]] bool starts_new_life(const Prop& prop) const;
  [[nodiscard]] Shot face_diagram(const Frame& frame, PictureSize size) const;
  /// In distances of the camera from the diagram.
  void pan(glm::vec2 way);
  void start_flight(const Frame& frame, PictureSize size);

  Figures figures_;
  bool following_ = false;
  std::optional<Seat> seat_;
  /// Followed instead of the seat.
  std::optional<ItemId> item_;
  std::optional<Stance> stance_;
  /// The last one in which the followed player lived.
  std::optional<Stance> living_stance_;
  static constexpr float first_pitch = -0.15F;
  glm::vec2 heading_{0, first_pitch};
  /// Until the user turns, the follow camera may choose its own heading. It does so again with each life.
  bool heading_chosen_ = false;
  /// In sizes of the followed item, and the share of that which walls leave.
  float distance_ = 2.2F;
  float boom_ = 1;

  std::optional<Vector3> flight_position_;
  glm::vec2 flight_heading_{0};
  /// In metres per second.
  float flight_speed_ = 1;

  bool facing_diagram_ = false;
  /// From the overview of a diagram, in the overview's distance, so that a resized window still frames the same.
  glm::vec2 diagram_shift_{0};
  float diagram_distance_ = 1;
};

}  // namespace pawl::render
