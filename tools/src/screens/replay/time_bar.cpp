#include "screens/replay/time_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "screens/panels/widgets.hpp"
#include "screens/replay/moments.hpp"

namespace pawl::app {
namespace {

/// In heights of the font: how near to a mark the mouse must be.
constexpr float mark_reach = 0.35F;
constexpr std::size_t most_moments_in_a_tip = 8;

/// Between ticks and pixels.
struct Ruler {
  TickSpan span;
  float left;
  float width;

  [[nodiscard]] double ticks() const { return static_cast<double>(span.to - span.from); }
  [[nodiscard]] float place_of(TickNumber tick) const {
    return std::round(left +
                      width * static_cast<float>(static_cast<double>(tick - span.from) / std::max(ticks(), 1.0)));
  }
  [[nodiscard]] TickNumber tick_at(float place) const {
    return span.from + static_cast<TickNumber>(std::round(ticks() * std::clamp((place - left) / width, 0.0F, 1.0F)));
  }
};

void show_moment_tip(std::span<const Moment> moments, std::uint32_t tick_rate) {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(30));
  for (const Moment& moment : moments.first(std::min(moments.size(), most_moments_in_a_tip))) {
    label(clock_text(moment.tick, tick_rate), ink::faint);
    ImGui::SameLine(0, em(0.6F));
    label(sentence_of(moment), colour_of(moment.kind));
  }
  if (moments.size() > most_moments_in_a_tip) {
    label(fmt::format("and {} more", moments.size() - most_moments_in_a_tip), ink::faint);
  }
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void show_marks(Playhead& playhead, const Ruler& ruler, std::span<const Moment> moments) {
  const float top = ImGui::GetCursorScreenPos().y;
  const bool clicked = ImGui::InvisibleButton("marks", {ruler.width, em(0.9F)});
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  float taken = -1;
  for (const Moment& moment : moments) {
    // One to a pixel, however many there are.
    if (const float place = ruler.place_of(moment.tick); std::exchange(taken, place) != place) {
      const float half = em(0.25F);
      canvas.AddTriangleFilled({place - half, top + half}, {place + half, top + half}, {place, top + em(0.9F)},
                               colour_of(moment.kind));
    }
  }
  if (!ImGui::IsItemHovered()) {
    return;
  }
  const float mouse = ImGui::GetIO().MousePos.x;
  const auto pointed =
      moments_within(moments, ruler.tick_at(mouse - em(mark_reach)), ruler.tick_at(mouse + em(mark_reach)));
  if (pointed.empty()) {
    return;
  }
  show_moment_tip(pointed, playhead.tick_rate());
  if (clicked) {
    const auto miss = [&](const Moment& moment) { return std::abs(ruler.place_of(moment.tick) - mouse); };
    playhead.go_to(std::ranges::min_element(pointed, {}, miss)->tick);
  }
}

bool show_track(Playhead& playhead, const Ruler& ruler) {
  const float middle = ImGui::GetCursorScreenPos().y + em(0.5F);
  ImGui::InvisibleButton("track", {ruler.width, em(1.1F)});
  const bool dragged = ImGui::IsItemActive();
  const TickNumber pointed = ruler.tick_at(ImGui::GetIO().MousePos.x);
  // A quick drag may end with no frame between its last move and the release.
  if ((dragged || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid()) {
    playhead.go_to(pointed);
  } else if (ImGui::IsItemHovered()) {
    ImGui::BeginTooltip();
    label(fmt::format("{}  ·  tick {}", clock_text(pointed, playhead.tick_rate()), pointed));
    ImGui::EndTooltip();
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float half = em(0.18F);
  const float head = ruler.place_of(playhead.tick());
  canvas.AddRectFilled({ruler.left, middle - half}, {ruler.left + ruler.width, middle + half},
                       render::faded(ink::text, 0.2F), half);
  canvas.AddRectFilled({ruler.left, middle - half}, {head, middle + half}, ink::accent, half);
  canvas.AddCircleFilled({head, middle}, em(0.42F), ink::text);
  return dragged;
}

}  // namespace

bool show_time_bar(Playhead& playhead, std::span<const Moment> moments) {
  const Ruler ruler{playhead.span(), ImGui::GetCursorScreenPos().x, std::max(ImGui::GetContentRegionAvail().x, 1.0F)};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  show_marks(playhead, ruler, moments);
  const bool dragged = show_track(playhead, ruler);
  ImGui::PopStyleVar();
  return dragged;
}

}  // namespace pawl::app
