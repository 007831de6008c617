// Frames to draw, and ways to ask what a picture shows.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "pawl/render/offscreen.hpp"
#include "view/viewpoint.hpp"

namespace pawl::test {

inline constexpr Colour red{255, 0, 0};
inline constexpr Colour green{0, 255, 0};
inline constexpr Colour blue{0, 0, 255};

/// Any message from the validation layer fails the test.
inline GraphicsOptions validated(PictureSize size, Quality quality = Quality::automatic) {
  return {size, [](std::string_view message) { ADD_FAILURE() << message; }, quality};
}

inline Item& add(Frame& frame, const Shape& shape, const Vector3& position, Colour tint = {}) {
  return frame.items.emplace_back(
      Item{.id = ItemId{frame.items.size() + 1}, .look = {.shape = shape, .tint = tint}, .pose = {position}});
}

/// Its top is at y = 0.
inline Frame frame_with_floor(Fixed side = 40) {
  Frame frame;
  add(frame, Box{{side, side / 40, side}}, {0, -side / 80, 0}).scenery = true;
  return frame;
}

/// A square of `side` by `side` heights, one metre apart, from a function of x and z.
template <typename Height>
HeightField land(int side, Height height) {
  std::vector<Fixed> heights;
  for (int index = 0; index < side * side; ++index) {
    const Fixed middle = Fixed(side - 1) / 2;
    heights.push_back(height(index % side - middle, index / side - middle));
  }
  return {std::move(heights), static_cast<std::uint32_t>(side)};
}

/// A pyramid 2 m wide and 2 m high, whose base is centred on `base`. Each call makes a list of its own.
inline Hull pyramid(const Vector3& base = {0, -1, 0}) {
  return {{base + Vector3{-1, 0, -1}, base + Vector3{1, 0, -1}, base + Vector3{1, 0, 1}, base + Vector3{-1, 0, 1},
           base + Vector3{0, 2, 0}}};
}

/// Where a pinhole camera puts a point, worked out apart from the renderer.
inline glm::vec2 pixel_of(const Vector3& point, const Camera& camera, PictureSize size) {
  const Quaternion turn =
      Quaternion::from_axis_angle({0, 1, 0}, camera.yaw) * Quaternion::from_axis_angle({1, 0, 0}, camera.pitch);
  const glm::vec3 seen = render::to_float(rotate(inverse(turn), point - camera.position));
  const float focal_length = 0.5F * static_cast<float>(std::min(size.width, size.height)) / render::half_view;
  return 0.5F * glm::vec2(size.width, size.height) + glm::vec2(seen.x, -seen.y) * focal_length / -seen.z;
}

inline Colour colour_at(const Picture& picture, glm::uvec2 pixel) {
  const std::size_t first = 4 * (std::size_t{pixel.y} * picture.width + pixel.x);
  if (pixel.x >= picture.width || pixel.y >= picture.height) {
    throw std::out_of_range("no such pixel");
  }
  return {picture.pixels[first], picture.pixels[first + 1], picture.pixels[first + 2]};
}

inline int brightness(Colour colour) { return (colour.red + colour.green + colour.blue) / 3; }

/// The pixels of one colour.
struct Blob {
  int count = 0;
  glm::vec2 low{1e9F};
  glm::vec2 high{-1e9F};

  [[nodiscard]] glm::vec2 centre() const { return 0.5F * (low + high); }
  [[nodiscard]] glm::vec2 extent() const { return high - low; }
};

template <typename Predicate>
Blob find_where(const Picture& picture, Predicate matches) {
  Blob blob;
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    for (std::uint32_t x = 0; x < picture.width; ++x) {
      if (matches(colour_at(picture, {x, y}))) {
        blob = {blob.count + 1, min(blob.low, glm::vec2(x, y)), max(blob.high, glm::vec2(x + 1, y + 1))};
      }
    }
  }
  return blob;
}

/// Finds an item that is tinted red, green or blue, in any light.
inline Blob find(const Picture& picture, Colour tint) {
  return find_where(picture, [tint](Colour colour) {
    const int wanted = (colour.red & tint.red) + (colour.green & tint.green) + (colour.blue & tint.blue);
    return 2 * wanted > 3 * brightness(colour) + 10;
  });
}

inline Blob find_text(const Picture& picture) {
  return find_where(picture, [](Colour colour) { return colour == Colour{255, 255, 255}; });
}

}  // namespace pawl::test
