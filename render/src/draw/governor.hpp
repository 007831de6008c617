// Chooses a window's quality from the time that its pictures take.
#pragma once

#include <vector>

#include "pawl/render/graphics.hpp"

namespace pawl::render {

/// A level that proved too slow is not tried again until the picture is much smaller, so it never flaps.
class Governor {
 public:
  explicit Governor(Quality first) : level_(first) {}

  /// For a picture at the present level.
  void note(float seconds, PictureSize size);
  [[nodiscard]] Quality level() const { return level_; }

 private:
  Quality level_;
  Quality ceiling_ = Quality::high;
  /// Of the picture when the ceiling last came down.
  std::uint64_t slow_pixels_ = 0;
  std::vector<float> times_;
  float elapsed_ = 0;
};

}  // namespace pawl::render
