#include "screens/replay/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "screens/panels/scores.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/replay/moments.hpp"
#include "screens/replay/time_bar.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

enum class Icon : std::uint8_t { back, play, pause, forward };

/// Icons are drawn, since the fallback font has none.
bool icon_button(const char* id, Icon icon, const char* tip) {
  const bool pressed = ImGui::Button(id, {em(2.3F), 0});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float unit = em(0.4F);
  const auto at = [&](float x, float y) {
    return ImVec2((low.x + high.x) / 2 + x * unit, (low.y + high.y) / 2 + y * unit);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (icon == Icon::pause) {
    canvas.AddRectFilled(at(-0.8F, -1), at(-0.2F, 1), ink::text);
    canvas.AddRectFilled(at(0.2F, -1), at(0.8F, 1), ink::text);
  } else if (icon == Icon::play) {
    canvas.AddTriangleFilled(at(-0.7F, -1), at(1, 0), at(-0.7F, 1), ink::text);
  } else {
    const float way = icon == Icon::forward ? 0.8F : -0.8F;
    canvas.AddTriangleFilled(at(-way, -way), at(0.5F * way, 0), at(-way, way), ink::text);
    canvas.AddRectFilled(at(0.8F * way - 0.15F, -0.8F), at(0.8F * way + 0.15F, 0.8F), ink::text);
  }
  if (ImGui::IsItemHovered()) {
    ImGui::SetTooltip("%s", tip);
  }
  ImGui::SameLine();
  return pressed;
}

bool switch_button(const char* text, bool on) {
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool pressed = ImGui::Button(text, {em(5), 0});
  ImGui::PopStyleColor();
  return pressed;
}

std::string speed_text(double speed) { return fmt::format("{:g}×", speed); }

void choose_camera(render::Viewer& viewer) {
  const render::Lens& lens = viewer.lens();
  const std::vector<Player>& players = lens.frame().players;
  const auto followed = std::ranges::find_if(players, [&](const Player& one) { return one.seat == lens.followed(); });
  // A label ends at "##", and a name should not.
  std::string shown = followed != players.end() ? "Following " + render::one_line(followed->name) : "Follow…";
  for (std::size_t place = 0; (place = shown.find("##", place)) != std::string::npos;) {
    shown.insert(++place, " ");
  }
  ImGui::SetNextItemWidth(em(11));
  if (!ImGui::BeginCombo("##camera", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
    return;
  }
  if (list_row(-1, "Overview", "O", false)) {
    viewer.reframe();
  }
  for (const Player& player : players) {
    if (list_row(static_cast<int>(player.seat), player.name, std::to_string(player.score),
                 player.seat == lens.followed())) {
      viewer.follow(player.seat);
    }
  }
  ImGui::EndCombo();
}

}  // namespace

void Timeline::press(Key key) {
  const bool is_sideways = key == Key::left || key == Key::right;
  const int way = key == Key::left || key == Key::comma || key == Key::down ? -1 : 1;
  if (key == Key::space || key == Key::p) {
    playhead_.toggle_pause();
  } else if (is_sideways && ImGui::GetIO().KeyShift) {
    go_to_moment(way > 0);
  } else if (is_sideways) {
    playhead_.move_by(way * std::int64_t{tuning::leap_seconds} * playhead_.tick_rate());
  } else if (key == Key::comma || key == Key::period) {
    playhead_.step(way);
  } else if (key == Key::up || key == Key::down) {
    playhead_.set_gear(playhead_.gear() + way);
  } else if (key == Key::home || key == Key::end) {
    playhead_.go_to(key == Key::home ? playhead_.span().from : playhead_.span().to);
  }
}

float Timeline::show(render::Viewer& viewer, Inspector& inspector) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float margin = em(0.7F);
  float foot = 0;
  {
    const Dock dock("timeline", {margin, window.y - margin}, {0, 1}, {window.x - 2 * margin, window.y});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.35F), em(0.3F)});
    if (!source_.empty()) {
      paragraph(source_, ink::warning);
    }
    show_transport();
    show_choices(viewer, inspector);
    dragged_ = show_time_bar(playhead_, moments());
    ImGui::PopStyleVar();
    foot = margin + ImGui::GetWindowHeight();
  }
  show_recorded_chat(moments_, viewer.lens().frame().tick, playhead_.tick_rate(), foot);
  if (scores_shown_ || viewer.held(Key::tab)) {
    show_scores(viewer.lens().frame(), {}, viewer.lens().followed());
  }
  return foot;
}

std::span<const Moment> Timeline::moments() const {
  return moments_within(moments_, playhead_.span().from, playhead_.span().to);
}

/// It pauses, or a second press would find the same event behind it.
void Timeline::go_to_moment(bool forwards) {
  const std::span<const Moment> all = moments();
  const std::span<const Moment> here = moments_within(all, playhead_.tick(), playhead_.tick());
  if (forwards ? here.end() != all.end() : here.begin() != all.begin()) {
    playhead_.pause();
    playhead_.go_to(forwards ? here.end()->tick : std::prev(here.begin())->tick);
  }
}

void Timeline::show_transport() {
  ImGui::PushButtonRepeat(true);
  if (icon_button("##back", Icon::back, "One tick back (comma)")) {
    playhead_.step(-1);
  }
  ImGui::PushButtonRepeat(false);
  if (icon_button("##play", playhead_.is_running() ? Icon::pause : Icon::play, "Play or pause (space)")) {
    playhead_.toggle_pause();
  }
  ImGui::PopButtonRepeat();
  if (icon_button("##forward", Icon::forward, "One tick on (period)")) {
    playhead_.step(1);
  }
  ImGui::PopButtonRepeat();
  ImGui::SetNextItemWidth(em(5.5F));
  if (ImGui::BeginCombo("##speed", speed_text(playhead_.speed()).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (int gear = 0; const double speed : Playhead::speeds) {
      if (list_row(gear, speed_text(speed), "", gear == playhead_.gear())) {
        playhead_.set_gear(gear);
      }
      ++gear;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine(0, em(0.8F));
  label(clock_text(playhead_.tick(), playhead_.tick_rate()));
  ImGui::SameLine();
  label(fmt::format("/ {}  ·  tick {}  ·  F1 keys", clock_text(playhead_.span().to, playhead_.tick_rate()),
                    playhead_.tick()),
        ink::faint);
}

void Timeline::show_choices(render::Viewer& viewer, Inspector& inspector) {
  // At the right of the same row, or in a narrow window on a row of their own.
  const float start = ImGui::GetWindowContentRegionMax().x - em(26) - 3 * ImGui::GetStyle().ItemSpacing.x;
  if (ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x < start) {
    ImGui::SameLine(start);
  }
  choose_camera(viewer);
  if (switch_button("Events", ImGui::IsPopupOpen("events"))) {
    ImGui::OpenPopup("events");
  }
  scores_shown_ = scores_shown_ != switch_button("Scores", scores_shown_);
  if (switch_button("Inspect", inspector.is_open())) {
    inspector.toggle();
  }
  ImGui::SetNextWindowPos({ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetWindowPos().y - em(0.3F)},
                          ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSizeConstraints({em(26), 0}, {em(26), em(22)});
  if (ImGui::BeginPopup("events")) {
    list_events();
    ImGui::EndPopup();
  }
}

void Timeline::list_events() {
  const std::span<const Moment> all = moments();
  if (all.empty()) {
    label("Nothing is marked in this recording.", ink::faint);
  }
  ImGuiListClipper visible;
  for (visible.Begin(static_cast<int>(all.size()), ImGui::GetTextLineHeightWithSpacing()); visible.Step();) {
    for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
      const Moment& moment = all[static_cast<std::size_t>(row)];
      if (list_row(row, sentence_of(moment), clock_text(moment.tick, playhead_.tick_rate()),
                   moment.tick == playhead_.tick(), colour_of(moment.kind))) {
        playhead_.go_to(moment.tick);
      }
    }
  }
}

}  // namespace pawl::app
