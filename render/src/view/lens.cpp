#include "view/lens.hpp"

#include <algorithm>
#include <utility>

namespace pawl::render {

std::optional<Pick> pick(Props props, const SightLine& line, ItemId ignored) {
  std::optional<Pick> nearest;
  float nearest_distance = 0;
  for (const Prop& prop : props) {
    // A path that ends just past the item keeps its precision at any scale.
    const float reach = length(to_float(prop.centre - line.start)) + 2 * prop.radius();
    const float share = prop.item->id != ignored ? clear_share(prop, line.start, reach * line.direction) : 1;
    if (share < 1 && (!nearest || share * reach < nearest_distance)) {
      nearest_distance = share * reach;
      nearest = {prop.item->id, line.start + to_fixed(nearest_distance * line.direction)};
    }
  }
  return nearest;
}

Lens::Lens(std::shared_ptr<const Frame> frame, const Camera& camera, std::optional<Seat> followed, PictureSize size,
           Figures& figures)
    : frame_(std::move(frame)),
      camera_(camera),
      followed_(followed),
      view_(camera, size, frame_->diagram),
      figures_(&figures) {}

std::optional<glm::vec2> Lens::project(const Vector3& point) const {
  const glm::vec3 offset = view_.offset_of(point);
  const bool in_front = view_.diagram_distance || dot(offset, view_.axes.forward) >= near_distance;
  return in_front ? std::optional(view_.pixel_of(offset)) : std::nullopt;
}

std::optional<std::array<glm::vec2, 2>> Lens::project(const Vector3& from, const Vector3& to) const {
  std::array ends{view_.offset_of(from), view_.offset_of(to)};
  const float first = dot(ends[0], view_.axes.forward) - near_distance;
  const float second = dot(ends[1], view_.axes.forward) - near_distance;
  if (!view_.diagram_distance && std::min(first, second) < 0) {
    if (std::max(first, second) <= 0) {
      return std::nullopt;
    }
    ends.at(first < 0 ? 0 : 1) = ends[0] + (ends[1] - ends[0]) * (first / (first - second));
  }
  return std::array{view_.pixel_of(ends[0]), view_.pixel_of(ends[1])};
}

SightLine Lens::line_through(glm::vec2 pixel) const {
  const glm::vec2 slope = (2.0F * pixel / glm::vec2(view_.size.width, view_.size.height) - 1.0F) * view_.spread;
  const glm::vec3 across = slope.x * view_.axes.right - slope.y * view_.axes.up;
  if (view_.diagram_distance) {
    return {camera_.position + to_fixed(*view_.diagram_distance * across), view_.axes.forward};
  }
  return {camera_.position, normalize(view_.axes.forward + across)};
}

bool Lens::in_sight(const Vector3& point) const { return render::in_sight(props(), view_, view_.offset_of(point)); }

Props Lens::props() const {
  if (!props_) {
    props_ = figures_->props_of(*frame_);
  }
  return *props_;
}

}  // namespace pawl::render
