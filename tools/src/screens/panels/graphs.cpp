#include "screens/panels/graphs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

struct GraphStyle {
  const char* name;
  const char* unit;
  int decimals;
  /// The scale doubles from here until everything fits, so that noise does not look like trouble.
  float least_top;
  ImU32 colour;
};

constexpr std::array<GraphStyle, 3> graph_styles{{{"Ping", "ms", 0, 50, ink::accent},
                                                  {"Rollback depth", "ticks", 0, 4, ink::warning},
                                                  {"Step time", "ms", 2, 1, ink::good}}};

void show_graph(const GraphStyle& style, const std::deque<float>& values) {
  label(style.name);
  ImGui::SameLine();
  right_label(fmt::format("{:.{}f} {}", values.back(), style.decimals, style.unit), style.colour);
  const float worst = std::ranges::max(values);
  const float top = style.least_top * std::exp2(std::ceil(std::log2(std::max(worst / style.least_top, 1.0F))));

  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, em(3)};
  ImGui::Dummy(size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, {low.x + size.x, low.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
  const float gap = size.x / (tuning::graph_points - 1);
  float x = low.x + size.x - gap * static_cast<float>(values.size() - 1);
  for (const float value : values) {
    canvas.PathLineTo({x, low.y + size.y * (1 - value / top)});
    x += gap;
  }
  canvas.PathStroke(style.colour, 0, std::max(em(0.08F), 1.0F));
  canvas.AddText({low.x + em(0.3F), low.y}, ink::faint, fmt::format("{:g}", top).c_str());
}

}  // namespace

void Graphs::note(const Match::Statistics& statistics) {
  using Milliseconds = std::chrono::duration<float, std::milli>;
  latest_ = statistics;
  const std::array values{Milliseconds(statistics.round_trip).count(), static_cast<float>(statistics.rollback_depth),
                          Milliseconds(statistics.step_time).count()};
  const auto now = std::chrono::steady_clock::now();
  const bool begins =
      series_[0].empty() || now - point_began_ >= std::chrono::duration<double>(tuning::graph_gap_seconds);
  point_began_ = begins ? now : point_began_;
  for (std::size_t index = 0; index < series_.size(); ++index) {
    std::deque<float>& series = series_.at(index);
    if (begins) {
      series.push_back(0);
    }
    series.back() = std::max(series.back(), values.at(index));
    if (series.size() > tuning::graph_points) {
      series.pop_front();
    }
  }
}

void Graphs::show(bool networked) const {
  if (series_[0].empty()) {
    return;
  }
  const Panel panel("graphs", Panel::Kind::display, {1, 0.2F}, {em(17), 0});
  for (std::size_t index = networked ? 0 : series_.size() - 1; index < series_.size(); ++index) {
    show_graph(graph_styles.at(index), series_.at(index));
  }
  if (networked) {
    label(fmt::format("Input delay {} ticks", latest_.input_delay), ink::faint);
    label(fmt::format("{} of {} inputs late", latest_.replaced_inputs, latest_.inputs), ink::faint);
  }
}

}  // namespace pawl::app
