#include "screens/debug/ghosts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "screens/debug/facts.hpp"
#include "screens/debug/overlays.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

/// Returns the item of the row that was clicked.
std::optional<ItemId> list_gaps(std::span<const Gap> gaps, std::optional<ItemId> chosen) {
  std::optional<ItemId> clicked;
  ImGuiListClipper visible;
  for (visible.Begin(static_cast<int>(gaps.size()), ImGui::GetTextLineHeightWithSpacing()); visible.Step();) {
    for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
      const Gap& gap = gaps[static_cast<std::size_t>(row)];
      clicked = list_row(row, gap.name, to_string(gap), gap.item == chosen) ? gap.item : clicked;
    }
  }
  return clicked;
}

}  // namespace

void Ghosts::show(render::Viewer& viewer, Inspector& inspector, const Exhibit& first, const Exhibit& second,
                  float foot) {
  if (!std::exchange(introduced_, true)) {
    const std::vector<Item>& items = first.current.items;
    if (const auto named = std::ranges::find(items, findings_.body, name_of); named != items.end()) {
      inspector.choose(named->id);
    }
  }
  const std::vector<Gap> gaps = gaps_between(first, second);
  paint_ghosts(viewer.lens(), second, std::span(gaps).first(std::min(gaps.size(), tuning::most_ghosts)));

  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const Dock dock("differences", {window.x - em(0.7F), em(0.7F)}, {1, 0}, {em(20), window.y - foot - em(1.4F)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.6F), em(0.25F)});
  paragraph("A, solid: " + findings_.first_name);
  paragraph("B, ghosts: " + findings_.second_name, overlay_ink::ghost);
  for (const std::string& line : findings_.lines) {
    paragraph(line, ink::faint);
  }
  ImGui::Separator();
  const bool exact = first.world != nullptr && second.world != nullptr;
  label(fmt::format("{} {} here{}", gaps.size(), gaps.size() == 1 ? "differs" : "differ",
                    exact ? "" : ", by over " + to_string(Gap{.size = tuning::least_recorded_gap})));
  if (const std::optional<ItemId> item = list_gaps(gaps, inspector.chosen())) {
    inspector.choose(*item);
    viewer.follow(*item);
  }
  ImGui::PopStyleVar();
}

void Ghosts::paint_ghosts(const render::Lens& lens, const Exhibit& second, std::span<const Gap> gaps) {
  const Frame frame = interpolate(second.previous, second.current, second.fraction);
  const std::vector<render::Prop> props = figures_.props_of(frame);
  Sketch sketch;
  for (const Gap& gap : gaps) {
    const render::Prop* ghost = render::find_prop(props, gap.item);
    const render::Prop* solid = lens.prop(gap.item);
    if (ghost != nullptr) {
      sketch.add_outline(*ghost, overlay_ink::ghost);
    }
    if (solid != nullptr) {
      sketch.pins.push_back({solid->centre, {}, ink::text});
    }
    if (ghost != nullptr && solid != nullptr) {
      sketch.lines.push_back({solid->centre, ghost->centre, ink::text});
    }
  }
  paint(sketch, lens);
}

}  // namespace pawl::app
