#include "draw/placing.hpp"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>
#include <limits>
#include <tuple>

#include "draw/lamps.hpp"

namespace pawl::render {
namespace {

/// What rests on the ground sinks in a little: by up to this share of half the ground's thickness.
constexpr float ground_overlap = 0.1F;
/// Items times parts has no other bound.
constexpr std::size_t max_placed = std::size_t{1} << 21;
/// Each takes an allocation, and a device may allow as few as 4,096.
constexpr std::size_t max_pictures = 1024;
/// In pixels. A ball that moves is drawn with at least this radius, so that bullets can be seen.
constexpr float least_ball_radius = 1.4F;

/// The height, from the camera, of the second lowest underside. Only the ground lies wholly below it, and as that has
/// nothing to shade, it need not fill every cascade.
float ground_level_of(Props props, const Viewpoint& view) {
  float lowest = std::numeric_limits<float>::max();
  float second = lowest;
  for (const Prop& prop : props) {
    const float underside = view.offset_of(prop.centre).y - prop.half_height();
    second = std::min(second, std::max(lowest, underside));
    lowest = std::min(lowest, underside);
  }
  return second;
}

class Placer {
 public:
  Placer(const Frame& frame, Props props, const Viewpoint& view)
      : frame_(frame), view_(view), ground_level_(ground_level_of(props, view)) {
    placing_.opaque.reserve(props.size());
  }

  void add(std::span<const Trimming> trimmings) {
    placing_.props.reserve(trimmings.size());
    for (const auto& [item, paint] : trimmings) {
      const Figure figure{.shape = item.look.shape, .half_size = to_float(bounds_of(item.look.shape).max)};
      const Prop& prop =
          placing_.props.emplace_back(Prop{&item, figure, to_float(item.pose.rotation), item.pose.position});
      placing_.opaque.push_back(
          {&prop, nullptr, &prop.figure, view_.offset_of(prop.centre), prop.rotation, paint, false});
    }
  }

  void add(const Prop& prop) {
    const std::size_t count = prop.figure.pieces ? prop.figure.pieces->size() : 1;
    if (placed_ + count > max_placed) {
      return;
    }
    placed_ += count;
    const Item& item = *prop.item;
    const std::optional<std::size_t> picture = number_of(item.look.picture);
    const bool in_diagram = view_.diagram_distance.has_value();
    const bool is_glass = !picture && !in_diagram && item.look.material == Material::glass;
    std::vector<Placed>& list = picture ? placing_.pictured : (is_glass ? placing_.glass : placing_.opaque);
    const auto place = [&](const Piece* piece, const Figure& figure, glm::vec3 offset, glm::quat rotation) -> Placed& {
      return list.emplace_back(Placed{.prop = &prop,
                                      .piece = piece,
                                      .figure = &figure,
                                      .offset = offset,
                                      .rotation = rotation,
                                      .paint = paint_of(item, figure, in_diagram),
                                      .picture = picture.value_or(0)});
    };

    const glm::vec3 offset = view_.offset_of(item.pose.position);
    if (prop.figure.pieces) {
      for (const Piece& piece : *prop.figure.pieces) {
        place(&piece, piece.figure, offset + prop.rotation * piece.position, prop.rotation * piece.rotation);
      }
      return;
    }
    Placed& placed = place(nullptr, prop.figure, offset, prop.rotation);
    if (const Light* light = in_diagram ? nullptr : light_of(frame_, item)) {
      placed.paint = paint_of(*light, item);
      placed.casts_shadow = false;
    } else if (item.scenery) {
      // A surface may shade itself.
      placed.casts_shadow = prop.figure.surface || offset.y + (1 - ground_overlap) * prop.half_height() > ground_level_;
    } else if (!in_diagram && std::holds_alternative<Sphere>(prop.figure.shape)) {
      const float pixels = prop.figure.half_size.x * view_.pixels_per_metre(offset, 0);
      placed.enlargement = std::max(least_ball_radius / pixels, 1.0F);
    }
  }

  Placing finish() {
    std::ranges::sort(placing_.opaque, {}, [&](const Placed& one) {
      // In a diagram, the later of two flush items is on top.
      return std::tuple(view_.diagram_distance ? 0 : length(one.centre) + one.radius, one.prop->item->id, one.piece);
    });
    const auto farthest_first = [&](const Placed& one) {
      return std::tuple(view_.diagram_distance ? one.centre.z : -length(one.centre), one.prop, one.piece);
    };
    std::ranges::sort(placing_.pictured, {}, farthest_first);
    std::ranges::sort(placing_.glass, {}, farthest_first);
    return std::move(placing_);
  }

 private:
  std::optional<std::size_t> number_of(const Picture& picture) {
    if (!is_sound(picture)) {
      return std::nullopt;
    }
    const PictureKey key = key_of(picture);
    if (!numbers_.contains(key)) {
      if (numbers_.size() == max_pictures) {
        return std::nullopt;
      }
      numbers_.emplace(key, placing_.pictures.size());
      placing_.pictures.push_back(picture);
    }
    return numbers_.at(key);
  }

  const Frame& frame_;
  const Viewpoint& view_;
  float ground_level_;
  Placing placing_;
  std::size_t placed_ = 0;
  std::map<PictureKey, std::size_t> numbers_;
};

/// The plane, in a part's own frame, that is 0 at one side of the whole item's bounds and 1 at the side towards `way`.
glm::vec4 ruler_along(glm::vec3 way, const Placed& placed) {
  const Figure& whole = placed.prop->figure;
  const float extent = 2 * dot(abs(way), whole.half_size);
  const glm::vec3 gradient = extent > 0 ? way / extent : glm::vec3(0);
  if (placed.piece == nullptr) {
    return {gradient, 0.5F - dot(gradient, whole.centre)};
  }
  return {conjugate(placed.piece->rotation) * gradient, 0.5F + dot(gradient, placed.piece->position - whole.centre)};
}

}  // namespace

Placing place_props(const Frame& frame, Props props, std::span<const Trimming> trimmings, const Viewpoint& view) {
  Placer placer(frame, props, view);
  placer.add(trimmings);
  for (const Prop& prop : props) {
    placer.add(prop);
  }
  return placer.finish();
}

ShapeInstance instance_of(const Placed& placed, const Fitting& fitting) {
  const Item& item = *placed.prop->item;
  const bool pictured = !item.look.picture.pixels.empty();
  return {.offset = placed.offset,
          .marking = static_cast<float>(fitting.marking),
          .rotation = {placed.rotation.x, placed.rotation.y, placed.rotation.z, placed.rotation.w},
          .scale = placed.enlargement * fitting.scale,
          .stretch = fitting.stretch,
          .taper = fitting.taper,
          .tile = placed.paint.tile,
          .is_scenery = item.scenery ? 1.0F : 0.0F,
          .substance = static_cast<float>(placed.paint.substance),
          .half_size = placed.enlargement * placed.figure->half_size,
          .chance = chance_from(static_cast<std::uint64_t>(item.id)),
          .colour = placed.paint.colour,
          .gloss = placed.paint.gloss,
          .across = pictured ? ruler_along({1, 0, 0}, placed) : glm::vec4(0),
          .down = pictured ? ruler_along({0, -1, 0}, placed) : glm::vec4(0)};
}

}  // namespace pawl::render
