#include "draw/lettering.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace pawl::render {
namespace {

// In dots of the font.
constexpr float row_height = 11;
constexpr float panel_margin = 5;
constexpr float text_padding = 3;

constexpr std::size_t max_line_bytes = 4096;
constexpr glm::vec4 ink{1, 1, 1, 1};
constexpr glm::vec4 backing{0.07F, 0.09F, 0.13F, 0.62F};

/// What stb_easy_font writes: four of these for each stroke, clockwise from the top left.
struct FontVertex {
  float x, y, z;
  std::uint32_t colour;
};
constexpr std::size_t max_strokes_per_letter = 16;

/// The font has printable ASCII only, and reads out of bounds for the rest. Each other character becomes one "?".
std::string printable(std::string_view text) {
  std::string result;
  bool inside_character = false;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && byte <= '~') {
      result += letter;
    } else if (!inside_character || (byte & 0xc0U) != 0x80U) {
      result += letter == '\t' ? ' ' : '?';
    }
    inside_character = byte >= 0x80U;
  }
  return result;
}

}  // namespace

Lettering::Lettering(PictureSize size, std::vector<Patch>& patches)
    : size_(size.width, size.height),
      dot_(std::max(1.0F, std::round(std::min(size_.x / 720, size_.y / 450)))),
      patches_(patches) {}

void Lettering::add_block(std::span<const std::string> lines, Corner corner) {
  const auto row_limit =
      static_cast<std::size_t>(std::max(0.0F, size_.y / dot_ - 2 * (panel_margin + text_padding)) / row_height);
  std::vector<std::string> rows;
  for (const std::string& line : lines.first(std::min(lines.size(), row_limit))) {
    wrap(line, row_limit, rows);
  }
  if (std::ranges::all_of(rows, &std::string::empty)) {
    return;
  }
  const float height = static_cast<float>(rows.size()) * row_height + text_padding;
  add_panel(rows, {panel_margin * dot_,
                   corner == Corner::top_left ? panel_margin * dot_ : size_.y - (panel_margin + height) * dot_});
}

void Lettering::add_label(std::string_view text, glm::vec2 foot) {
  std::string row = printable(text.substr(0, max_name_bytes));
  if (!row.empty()) {
    const glm::vec2 extent(width_of(row) + 2 * text_padding * dot_, (row_height + 2 * text_padding) * dot_);
    add_panel({&row, 1}, glm::round(foot - glm::vec2(extent.x / 2, extent.y)));
  }
}

float Lettering::width_of(std::string text) const {
  return dot_ * static_cast<float>(stb_easy_font_width(text.data()));
}

void Lettering::wrap(std::string_view line, std::size_t row_limit, std::vector<std::string>& rows) const {
  const std::string text = printable(line.substr(0, max_line_bytes));
  const float room = size_.x - 2 * (panel_margin + text_padding) * dot_;
  std::string_view rest = text;
  while (rows.size() < row_limit) {
    std::size_t length = 0;
    for (float width = 0; length < rest.size(); ++length) {
      width += width_of({rest[length]});
      if (width > room && length > 0) {
        const std::size_t space = rest.rfind(' ', length);
        length = space != std::string_view::npos ? space + 1 : length;
        break;
      }
    }
    rows.emplace_back(rest.substr(0, length));
    rest.remove_prefix(length);
    if (rest.empty()) {
      return;
    }
  }
}

void Lettering::add_panel(std::span<std::string> rows, glm::vec2 top_left) {
  float width = 0;
  for (const std::string& row : rows) {
    width = std::max(width, width_of(row));
  }
  const glm::vec2 extent(width + (2 * text_padding - 1) * dot_,
                         (static_cast<float>(rows.size()) * row_height + text_padding) * dot_);
  patches_.push_back({{top_left, top_left + extent}, backing});

  glm::vec2 pen = top_left + text_padding * dot_;
  std::vector<std::array<FontVertex, 4>> strokes;
  for (std::string& row : rows) {
    strokes.resize(row.size() * max_strokes_per_letter);
    const int count = stb_easy_font_print(0, 0, row.data(), nullptr, strokes.data(),
                                          static_cast<int>(std::span(strokes).size_bytes()));
    for (const auto& stroke : std::span(strokes).first(static_cast<std::size_t>(count))) {
      const glm::vec4 area(stroke[0].x, stroke[0].y, stroke[2].x, stroke[2].y);
      patches_.push_back({glm::vec4(pen, pen) + dot_ * area, ink});
    }
    pen.y += row_height * dot_;
  }
}

}  // namespace pawl::render
