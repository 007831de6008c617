#include "draw/grass.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>

namespace pawl::render {
namespace {

constexpr std::size_t most_lawns = 64;
constexpr std::size_t most_tufts = 30'000;
constexpr std::size_t most_weights = 128;
/// Each rank of tufts stands twice as far apart as the one before, and is seen from twice as far.
constexpr int ranks = 4;
// In heights of the grass.
constexpr double tuft_spacing = 0.3;
constexpr float blade_breadth = 0.05F;
constexpr float pressing_margin = 0.8F;
constexpr Fixed turf_thickness = 0.02_fx;
/// In metres.
constexpr float foot_size = 0.15F;
const Paint turf_paint{{0.07F, 0.15F, 0.025F}, 0, 0, Substance::turf};

/// A box with rounded edges that presses on grass.
struct Weight {
  glm::vec3 offset{0};
  glm::quat unturn{1, 0, 0, 0};
  glm::vec3 core{0};
  float rounding = 0;
  float strength = 1;
  float radius = length(core) + rounding;
};

std::vector<const Zone*> lawns_of(const Frame& frame) {
  std::vector<const Zone*> lawns;
  for (const Zone& zone : frame.zones) {
    const Vector3 size = zone.region.max - zone.region.min;
    if (zone.kind == Zone::Kind::grass && std::min({size.x, turf_thickness * size.y, size.z}) > 0 &&
        lawns.size() < most_lawns) {
      lawns.push_back(&zone);
    }
  }
  return lawns;
}

class Lawn {
 public:
  Lawn(const Bounds& region, const Viewpoint& view)
      : view_(view),
        low_(to_double(region.min - view.origin)),
        high_(to_double(region.max - view.origin)),
        height_(static_cast<float>(high_.y - low_.y)) {}

  void load(Props props, std::span<const AgedEffect> effects) {
    for (const Prop& prop : props) {
      const glm::vec3 size = prop.figure.half_size;
      const bool is_round =
          !prop.figure.surface && !prop.figure.pieces && !std::holds_alternative<Box>(prop.figure.shape);
      const float rounding = is_round ? std::min({size.x, size.y, size.z}) : 0;
      if (!prop.item->scenery) {
        load({view_.offset_of(prop.centre), conjugate(prop.rotation), size - rounding, rounding});
      }
    }
    for (const auto& [effect, age, tick] : effects) {
      if (effect.kind == Effect::Kind::footstep) {
        load({view_.offset_of(effect.position), {1, 0, 0, 0}, glm::vec3(0), foot_size, 1 - age / longest_burst});
      }
    }
    std::ranges::sort(weights_, {}, [](const Weight& weight) { return length(weight.offset); });
    weights_.resize(std::min(weights_.size(), most_weights));
  }

  /// A rank leaves out the places that belong to the next, so tufts come and go without the others moving.
  void sow(int rank, float nearest_reach, std::vector<Tuft>& tufts) const {
    const std::int64_t stride = std::int64_t{1} << rank;
    const double spacing = tuft_spacing * height_ * static_cast<double>(stride);
    const float reach = nearest_reach * height_ * static_cast<float>(stride);
    const auto index_at = [&](double place, int axis) {
      return static_cast<std::int64_t>((std::clamp(place, low_[axis], high_[axis]) - low_[axis]) / spacing);
    };
    for (std::int64_t x = index_at(-reach, 0); x <= index_at(reach, 0) && tufts.size() < most_tufts; ++x) {
      for (std::int64_t z = index_at(-reach, 2); z <= index_at(reach, 2); ++z) {
        if (rank + 1 < ranks && x % 2 == 0 && z % 2 == 0) {
          continue;
        }
        const std::uint64_t bits =
            scramble(static_cast<std::uint64_t>(x * stride)) + 4 * static_cast<std::uint64_t>(z * stride);
        const glm::dvec3 place = low_ + spacing * glm::dvec3(static_cast<double>(x) + chance_from(bits), 0,
                                                             static_cast<double>(z) + chance_from(bits + 1));
        const float range = length(glm::vec3(place));
        if (range < reach && place.x < high_.x && place.z < high_.z && view_.sees(place, 2 * height_)) {
          const float widening = std::max(1.5F * range / (nearest_reach * height_), 1.0F);
          tufts.push_back({place, height_ * std::min(4 - 4 * range / reach, 1.0F), bend_at(place),
                           blade_breadth * height_ * widening, std::floor(65536 * chance_from(bits + 2))});
        }
      }
    }
  }

 private:
  void load(const Weight& weight) {
    const glm::vec3 nearest = clamp(weight.offset, glm::vec3(low_), glm::vec3(high_));
    if (distance(nearest, weight.offset) < weight.radius + pressing_margin * height_) {
      weights_.push_back(weight);
    }
  }

  /// Away from whatever is nearest to the middle of the tuft.
  [[nodiscard]] glm::vec2 bend_at(glm::vec3 root) const {
    const float margin = pressing_margin * height_;
    float hardest = 0;
    glm::vec2 away(1, 0);
    for (const Weight& weight : weights_) {
      const glm::vec3 way = root + glm::vec3(0, 0.4F * height_, 0) - weight.offset;
      if (dot(way, way) > (weight.radius + margin) * (weight.radius + margin)) {
        continue;
      }
      const float gap = length(max(abs(weight.unturn * way) - weight.core, 0.0F)) - weight.rounding;
      if (const float pressure = weight.strength * (1 - glm::smoothstep(0.3F * margin, margin, gap));
          pressure > hardest) {
        hardest = pressure;
        away = way.x != 0 ? normalize(glm::vec2(way.x, way.z)) : away;
      }
    }
    return hardest * away;
  }

  const Viewpoint& view_;
  glm::dvec3 low_;
  glm::dvec3 high_;
  float height_;
  std::vector<Weight> weights_;
};

}  // namespace

std::vector<Tuft> tufts_of(const Frame& frame, Props props, std::span<const AgedEffect> effects, float reach,
                           const Viewpoint& view) {
  std::vector<Tuft> tufts;
  for (const Zone* zone : lawns_of(frame)) {
    Lawn lawn(zone->region, view);
    lawn.load(props, effects);
    for (int rank = ranks; rank-- > 0;) {
      lawn.sow(rank, reach, tufts);
    }
  }
  return tufts;
}

void add_turf(const Frame& frame, std::vector<Trimming>& trimmings) {
  for (const Zone* zone : lawns_of(frame)) {
    const auto& [low, high] = zone->region;
    const Box sheet{{high.x - low.x, turf_thickness * (high.y - low.y), high.z - low.z}};
    trimmings.push_back(
        {{.id = zone->id, .look = {.shape = sheet}, .pose = {low + sheet.size / 2}, .scenery = true}, turf_paint});
  }
}

}  // namespace pawl::render
