// Between the world and the pixels of one picture in a window.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "view/figures.hpp"

namespace pawl::render {

struct SightLine {
  Vector3 start{};
  /// A unit vector.
  glm::vec3 direction{0, 0, -1};
};

struct Pick {
  ItemId item{};
  Vector3 point{};
};

/// The first surface along the line, other than that item's.
std::optional<Pick> pick(Props props, const SightLine& line, ItemId ignored = {});

/// Pixels count from the top left, as Dear ImGui's do.
class Lens {
 public:
  /// The figures must outlive it.
  Lens(std::shared_ptr<const Frame> frame, const Camera& camera, std::optional<Seat> followed, PictureSize size,
       Figures& figures);

  /// As it is drawn: between two ticks.
  [[nodiscard]] const Frame& frame() const { return *frame_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// The player whom the camera is behind.
  [[nodiscard]] std::optional<Seat> followed() const { return followed_; }

  /// None behind the camera. The pixel may lie outside the window.
  [[nodiscard]] std::optional<glm::vec2> project(const Vector3& point) const;
  /// The ends of the part of a segment that is in front of the camera.
  [[nodiscard]] std::optional<std::array<glm::vec2, 2>> project(const Vector3& from, const Vector3& to) const;
  [[nodiscard]] SightLine line_through(glm::vec2 pixel) const;
  [[nodiscard]] std::optional<Pick> pick_at(glm::vec2 pixel) const { return pick(props(), line_through(pixel)); }
  /// Whether no scenery but glass lies between it and the camera.
  [[nodiscard]] bool in_sight(const Vector3& point) const;

  [[nodiscard]] Props props() const;
  /// Null if the frame has no such item.
  [[nodiscard]] const Prop* prop(ItemId item) const { return find_prop(props(), item); }

 private:
  std::shared_ptr<const Frame> frame_;
  Camera camera_;
  std::optional<Seat> followed_;
  Viewpoint view_;
  Figures* figures_;
  /// Made on first use.
  mutable std::optional<std::vector<Prop>> props_;
};

}  // namespace pawl::render
