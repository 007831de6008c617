#include "screens/panels/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "screens/panels/scores.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

/// With a dark rim, so that it shows on any ground.
void draw_mark(glm::vec2 one, glm::vec2 other, ImU32 colour) {
  const glm::vec2 low = round(min(one, other)) - em(0.06F);
  const glm::vec2 high = round(max(one, other)) + em(0.06F);
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilled({low.x - 1, low.y - 1}, {high.x + 1, high.y + 1}, ink::plate);
  canvas.AddRectFilled({low.x, low.y}, {high.x, high.y}, colour);
}

void show_crosshair() {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const glm::vec2 middle(window.x / 2, window.y / 2);
  draw_mark(middle, middle, ink::text);
  for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)}) {
    draw_mark(middle + em(0.4F) * way, middle + em(0.7F) * way, ink::text);
  }
}

void show_lock(const render::Lens& lens, ItemId target) {
  const render::Prop* prop = target != ItemId{} ? lens.prop(target) : nullptr;
  if (prop == nullptr) {
    return;
  }
  const auto middle = lens.project(prop->centre);
  const auto top = lens.project(prop->centre + render::to_fixed(glm::vec3(0, prop->radius(), 0)));
  if (!middle || !top) {
    return;
  }
  const float reach = std::clamp(0.6F * distance(*middle, *top), em(0.9F), em(5));
  for (const glm::vec2 way : {glm::vec2(1, 1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(-1, -1)}) {
    const glm::vec2 corner = *middle + reach * way;
    draw_mark(corner, corner - glm::vec2(0.4F * reach * way.x, 0), ink::warning);
    draw_mark(corner, corner - glm::vec2(0, 0.4F * reach * way.y), ink::warning);
  }
}

/// Returns its top.
float show_life(Fixed life, ImVec2 bottom_right) {
  const float share = std::clamp(render::to_float(life), 0.0F, 1.0F);
  const ImVec2 low{bottom_right.x - em(tuning::life_bar_width), bottom_right.y - em(2)};
  const ImVec2 bar{low.x + em(3), low.y + em(0.65F)};
  const ImVec2 bar_end{bottom_right.x - em(0.7F), bottom_right.y - em(0.65F)};
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilled(low, bottom_right, ink::plate, em(0.3F));
  canvas.AddRectFilled(bar, bar_end, render::faded(ink::text, 0.15F), em(0.2F));
  if (share > 0) {
    canvas.AddRectFilled(bar, {std::lerp(bar.x, bar_end.x, share), bar_end.y},
                         share < tuning::low_life ? ink::bad : ink::good, em(0.2F));
  }
  const std::string percent = fmt::format("{:.0f}", share > 0 ? std::max(100 * share, 1.0F) : 0);
  canvas.AddText({bar.x - em(0.6F) - ImGui::CalcTextSize(percent.c_str()).x, low.y + em(0.5F)}, ink::text,
                 percent.c_str());
  return low.y;
}

void redden_edges(float strength) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float depth = 0.22F * std::min(window.x, window.y);
  constexpr ImU32 blood = IM_COL32(220, 20, 20, 150);
  const ImU32 edge = render::faded(blood, strength);
  const ImU32 clear = render::faded(blood, 0);
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilledMultiColor({0, 0}, {depth, window.y}, edge, clear, clear, edge);
  canvas.AddRectFilledMultiColor({window.x - depth, 0}, window, clear, edge, edge, clear);
  canvas.AddRectFilledMultiColor({0, 0}, {window.x, depth}, edge, edge, clear, clear);
  canvas.AddRectFilledMultiColor({0, window.y - depth}, window, clear, clear, edge, edge);
}

}  // namespace

void Hud::show(const render::Lens& lens, bool in_control, float foot) {
  const Frame& frame = lens.frame();
  const auto player =
      std::ranges::find_if(frame.players, [&](const Player& one) { return one.seat == lens.followed(); });
  if (player == frame.players.end()) {
    seat_.reset();
    return;
  }
  show_hurt(*player);
  show_lock(lens, player->target);
  if (in_control && player->life != Fixed{}) {
    show_crosshair();
  }
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImVec2 corner{window.x - em(0.7F), window.y - foot - em(0.7F)};
  if (player->life) {
    corner.y = show_life(*player->life, corner) - em(0.3F);
  }
  render::show_caption(player->status, corner, {1, 1});

  std::string summary = in_control ? "" : player->name;
  if (std::ranges::any_of(frame.players, [](const Player& one) { return one.score != 0; })) {
    summary += fmt::format("{}Score {}  ·  place {} of {}", summary.empty() ? "" : "  ·  ", player->score,
                           rank_of(*player, frame), frame.players.size());
  }
  render::show_caption(summary, {corner.x, em(0.7F)}, {1, 0});
}

void Hud::show_hurt(const Player& player) {
  if (seat_ != player.seat) {
    hurt_at_.reset();
  } else if (player.life && life_ && *player.life < *life_) {
    hurt_at_ = ImGui::GetTime();
  }
  seat_ = player.seat;
  life_ = player.life;
  const double flash = hurt_at_ ? 1 - (ImGui::GetTime() - *hurt_at_) / tuning::hurt_flash_seconds : 0;
  if (const float strength = std::max(static_cast<float>(flash), player.life == Fixed{} ? 0.6F : 0); strength > 0) {
    redden_edges(strength);
  }
}

}  // namespace pawl::app
