#include "screens/panels/chat.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

/// In heights of the font.
constexpr float chat_width = 27;

/// What a player says starts with their name in angle brackets, so it cannot pass for a notice.
ImU32 colour_of_line(const std::string& line) { return line.starts_with('<') ? ink::text : ink::notice; }

}  // namespace

void Chat::add(const std::string& line) {
  if (lines_.size() == tuning::longest_history) {
    lines_.pop_front();
  }
  lines_.push_back({render::one_line(line), std::chrono::steady_clock::now()});
}

void Chat::open() { open_ = wants_focus_ = true; }

void Chat::show(std::vector<std::string>& orders) {
  if (open_) {
    const Panel panel("chat", Panel::Kind::menu, {0, 1}, {em(chat_width), 0});
    show_inside(em(13), orders);
  } else {
    show_latest();
  }
}

void Chat::show_inside(float history_height, std::vector<std::string>& orders) {
  ImGui::BeginChild("history", {0, history_height}, false, ImGuiWindowFlags_NoNav);
  const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
  for (const Line& line : lines_) {
    paragraph(line.text, colour_of_line(line.text));
  }
  if (at_end || wants_focus_) {
    ImGui::SetScrollHereY(1);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();

  if (wants_focus_) {
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (text_field("##draft", draft_, tuning::longest_chat_line, "Enter to chat, or /help") && !draft_.empty()) {
    orders.push_back(draft_.starts_with('/') ? draft_ : "say " + draft_);
    draft_.clear();
  }
  // The field can also be clicked, and the match can start while the user is in it.
  wants_focus_ = wants_focus_ && !ImGui::IsItemActive();
  open_ = wants_focus_ || ImGui::IsItemActive() || (open_ && ImGui::IsAnyItemActive());
}

void Chat::show_latest() const {
  const ImVec2 padding{em(0.5F), em(0.2F)};
  const float room = em(chat_width) - 2 * padding.x;
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  ImVec2 corner{em(0.7F), ImGui::GetIO().DisplaySize.y - em(2.7F)};
  for (auto line = lines_.rbegin(); line != lines_.rend() && line - lines_.rbegin() < tuning::most_notices; ++line) {
    const std::chrono::duration<double> age = std::chrono::steady_clock::now() - line->time;
    // It fades in its last second.
    const auto opacity = static_cast<float>(tuning::notice_seconds - age.count());
    const ImVec2 size = ImGui::CalcTextSize(line->text.c_str(), nullptr, false, room);
    const ImVec2 high{corner.x + size.x + 2 * padding.x, corner.y};
    corner.y -= size.y + 2 * padding.y;
    canvas.AddRectFilled(corner, high, render::faded(ink::plate, opacity), em(0.3F));
    canvas.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y},
                   render::faded(colour_of_line(line->text), opacity), line->text.c_str(), nullptr, room);
    corner.y -= em(0.1F);
  }
}

}  // namespace pawl::app
