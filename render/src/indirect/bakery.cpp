#include <algorithm>

#include "draw/lamps.hpp"
#include "draw/palette.hpp"
#include "indirect/volume.hpp"

namespace pawl::render {
namespace {

/// Items times parts has no other bound.
constexpr std::size_t most_obstacles = std::size_t{1} << 16;

bool stops_light(const Frame& frame, const Prop& prop) {
  const Item& item = *prop.item;
  return item.scenery && item.look.material != Material::glass && item.look.picture.pixels.empty() &&
         light_of(frame, item) == nullptr;
}

void add_obstacles(const Prop& prop, const Vector3& anchor, std::vector<Obstacle>& obstacles) {
  const auto add = [&](const Figure& figure, glm::vec3 shift, glm::quat rotation) {
    // The tree is built here, since the drawing thread may want it while the baking one reads it.
    if (obstacles.size() < most_obstacles && (!figure.surface || !figure.surface->tree().triangles.empty())) {
      obstacles.push_back({figure, to_float(prop.item->pose.position - anchor) + shift, rotation,
                           paint_of(*prop.item, figure, false).colour});
    }
  };
  if (!prop.figure.pieces) {
    return add(prop.figure, glm::vec3(0), prop.rotation);
  }
  for (const Piece& piece : *prop.figure.pieces) {
    add(piece.figure, prop.rotation * piece.position, prop.rotation * piece.rotation);
  }
}

}  // namespace

Bakery::Bakery(Pace pace) : pace_(pace), volume_(std::make_shared<const Volume>(bake_volume({}, {}))) {}

std::shared_ptr<const Volume> Bakery::volume_for(const Frame& frame, Props props) {
  if (baking_.valid()) {
    if (baking_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return volume_;
    }
    volume_ = std::make_shared<const Volume>(baking_.get());
  }
  Vector3 anchor;
  std::vector<Obstacle> obstacles;
  for (const Prop& prop : props) {
    if (stops_light(frame, prop)) {
      anchor = obstacles.empty() ? prop.item->pose.position : anchor;
      add_obstacles(prop, anchor, obstacles);
    }
  }
  if (anchor != anchor_ || obstacles != obstacles_) {
    anchor_ = anchor;
    obstacles_ = std::move(obstacles);
    if (pace_ == Pace::live) {
      baking_ = std::async(std::launch::async, bake_volume, std::span(obstacles_), anchor);
    } else {
      volume_ = std::make_shared<const Volume>(bake_volume(obstacles_, anchor));
    }
  }
  return volume_;
}

}  // namespace pawl::render
