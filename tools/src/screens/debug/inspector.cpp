#include "screens/debug/inspector.hpp"

#include <algorithm>

#include "screens/debug/facts.hpp"
#include "screens/debug/overlays.hpp"
#include "screens/panels/widgets.hpp"

namespace pawl::app {
namespace {

constexpr std::array overlay_labels{"F5 Contacts", "F6 Joints", "F7 Bounds", "F8 Sleep", "F9 Sight"};

/// Returns the link that was clicked.
std::optional<ItemId> show_facts(const std::vector<Fact>& facts) {
  std::optional<ItemId> clicked;
  const float left = ImGui::GetCursorPosX();
  for (const Fact& fact : facts) {
    label(fact.name, ink::faint);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(4.6F));
    paragraph(fact.value, fact.link ? ink::accent : ink::text);
    clicked = fact.link && ImGui::IsItemClicked() ? fact.link : clicked;
  }
  return clicked;
}

}  // namespace

void Inspector::press(Key key) {
  if (key == Key::f4) {
    toggle();
  } else if (key >= Key::f5 && key <= Key::f9) {
    bool& shown = shown_.at(static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::f5));
    shown = !shown;
  }
}

void Inspector::choose(ItemId item) {
  chosen_ = item;
  open_ = true;
}

bool Inspector::is_active() const { return open_ || std::ranges::count(shown_, true) > 0; }

const Frame& Inspector::dress(const Exhibit& exhibit) {
  if (!shown_[sleep] || exhibit.world == nullptr) {
    return exhibit.current;
  }
  dressed_ = tint_sleepers(exhibit);
  return dressed_;
}

void Inspector::show(render::Viewer& viewer, const Exhibit& exhibit, float foot) {
  if (const std::optional<glm::vec2> pixel = viewer.take_click()) {
    chosen_ = item_at(*pixel, viewer.lens(), exhibit);
    open_ = open_ || chosen_;
  }
  const bool whole = !is_active() || paint_overlays(viewer.lens(), exhibit);
  if (!open_) {
    return;
  }
  // Below the frame's own text.
  const auto lines = static_cast<float>(exhibit.current.text.size());
  const float room = ImGui::GetIO().DisplaySize.y - foot - em(0.7F);
  const float top = std::min(em(0.7F) + (lines > 0 ? em(1.25F * lines + 0.7F) : 0), room / 3);
  const Dock dock("inspector", {em(0.7F), top}, {0, 0}, {em(24), room - top});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.6F), em(0.25F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.12F)});
  show_switches(exhibit);
  if (!whole) {
    paragraph("Too much is in view: only the nearest is drawn.", ink::warning);
  }
  ImGui::Separator();
  show_chosen(viewer, exhibit);
  if (!exhibit.excuse.empty()) {
    paragraph(exhibit.excuse, ink::warning);
  }
  ImGui::PopStyleVar(2);
}

bool Inspector::paint_overlays(const render::Lens& lens, const Exhibit& exhibit) const {
  Sketch many;
  if (shown_[bounds]) {
    sketch_bounds(many, lens.props());
  }
  if (shown_[contacts] && exhibit.world != nullptr) {
    sketch_contacts(many, *exhibit.world);
  }
  if (shown_[joints] && exhibit.world != nullptr) {
    sketch_joints(many, *exhibit.world);
  }
  // Apart from the rest, so that they are never left out.
  Sketch few;
  if (shown_[sight]) {
    sketch_sight(few, lens.frame().sight_cones);
  }
  if (const render::Prop* prop = chosen() ? lens.prop(*chosen_) : nullptr) {
    few.add_outline(*prop, overlay_ink::chosen);
  }
  const bool whole = paint(many, lens);
  return paint(few, lens) && whole;
}

void Inspector::show_switches(const Exhibit& exhibit) {
  const float left = ImGui::GetCursorPosX();
  for (std::size_t index = 0; index < shown_.size(); ++index) {
    if (index % 3 != 0) {
      ImGui::SameLine();
      ImGui::SetCursorPosX(left + em(7.6F) * static_cast<float>(index % 3));
    }
    const bool works = exhibit.world != nullptr || index == bounds || index == sight;
    ImGui::PushStyleColor(ImGuiCol_Text, works ? ink::text : ink::faint);
    ImGui::Checkbox(overlay_labels.at(index), &shown_.at(index));
    ImGui::PopStyleColor();
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + 2 * em(7.6F));
  open_ = !ImGui::Button("F4 Close");
}

void Inspector::show_chosen(render::Viewer& viewer, const Exhibit& exhibit) {
  const Item* item = chosen_ ? exhibit.current.find(*chosen_) : nullptr;
  if (item == nullptr) {
    paragraph(chosen_ ? "It is not there at this tick." : "Click a body. Hold the right button to look round.",
              ink::faint);
    return;
  }
  if (ImGui::Button("Follow")) {
    viewer.follow(item->id);
  }
  ImGui::SameLine();
  label(name_of(*item), overlay_ink::chosen);
  if (const std::optional<ItemId> link = show_facts(facts_of(*item, exhibit))) {
    chosen_ = link;
  }
}

}  // namespace pawl::app
