#include "interface/captions.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace pawl::render {
namespace {

ImVec2 plate_padding() { return {em(0.5F), em(0.25F)}; }

}  // namespace

std::string one_line(std::string_view text, std::size_t most_bytes) {
  std::string line(text.substr(0, most_bytes));
  std::ranges::replace_if(line, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return line;
}

void show_caption(std::string_view text, ImVec2 place, ImVec2 pivot, ImU32 colour, ImDrawList& canvas) {
  const std::string line = one_line(text);
  if (line.empty()) {
    return;
  }
  const ImVec2 padding = plate_padding();
  const ImVec2 extent = ImGui::CalcTextSize(line.c_str());
  const ImVec2 size{extent.x + 2 * padding.x, extent.y + 2 * padding.y};
  const ImVec2 low{std::round(place.x - pivot.x * size.x), std::round(place.y - pivot.y * size.y)};
  const float opacity = ImGui::ColorConvertU32ToFloat4(colour).w;
  canvas.AddRectFilled(low, {low.x + size.x, low.y + size.y}, faded(ink::plate, opacity), em(0.3F));
  canvas.AddText({low.x + padding.x, low.y + padding.y}, colour, line.c_str());
}

void show_lines(std::span<const std::string> lines, Corner corner) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImVec2 padding = plate_padding();
  const float margin = em(0.7F);
  const float room = std::max(window.x - 2 * (margin + padding.x), em());
  std::vector<std::pair<std::string, float>> rows;
  ImVec2 extent{0, 0};
  for (auto line = lines.begin(); line != lines.end() && extent.y < window.y; ++line) {
    const std::string& text = rows.emplace_back(one_line(*line), extent.y).first;
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, room);
    extent = {std::max(extent.x, size.x), extent.y + size.y + padding.y};
  }
  if (extent.x == 0) {
    return;
  }
  const float height = extent.y + padding.y;
  const float top = corner == Corner::top_left ? margin : window.y - margin - height;
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilled({margin, top}, {margin + extent.x + 2 * padding.x, top + height}, ink::plate, em(0.3F));
  for (const auto& [text, offset] : rows) {
    canvas.AddText(nullptr, 0, {margin + padding.x, top + padding.y + offset}, ink::text, text.c_str(), nullptr, room);
  }
}

void show_names(const Lens& lens) {
  const std::vector<Player>& players = lens.frame().players;
  for (const Player& player : std::span(players).first(std::min(players.size(), max_seats))) {
    const Prop* prop = player.seat != lens.followed() ? lens.prop(player.item) : nullptr;
    if (prop == nullptr) {
      continue;
    }
    const Vector3 top = prop->centre + to_fixed(glm::vec3(0, prop->radius(), 0));
    if (const auto pixel = lens.project(top); pixel && (lens.in_sight(top) || lens.in_sight(prop->centre))) {
      show_caption(one_line(player.name, max_name_bytes), {pixel->x, pixel->y}, {0.5F, 1});
    }
  }
}

}  // namespace pawl::render
