// Text, as coloured rectangles.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "view/viewpoint.hpp"

namespace pawl::render {

struct Patch {
  /// Left, top, right and bottom, in pixels.
  glm::vec4 area;
  /// In sRGB, with opacity.
  glm::vec4 colour;
};

/// Takes any bytes. Work is bounded by what fits in the picture.
class Lettering {
 public:
  enum class Corner : std::uint8_t { top_left, bottom_left };

  Lettering(PictureSize size, std::vector<Patch>& patches);

  /// Long lines wrap, and lines that do not fit are left out.
  void add_block(std::span<const std::string> lines, Corner corner);
  /// Centred above a pixel.
  void add_label(std::string_view text, glm::vec2 foot);

 private:
  [[nodiscard]] float width_of(std::string text) const;
  void wrap(std::string_view line, std::size_t row_limit, std::vector<std::string>& rows) const;
  void add_panel(std::span<std::string> rows, glm::vec2 top_left);

  glm::vec2 size_;
  /// Pixels to one dot of the font.
  float dot_;
  std::vector<Patch>& patches_;
};

}  // namespace pawl::render
