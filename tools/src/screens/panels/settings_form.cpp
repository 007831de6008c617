#include "screens/panels/settings_form.hpp"

#include <cmath>

#include "screens/panels/widgets.hpp"

namespace pawl::app {
namespace {

bool slide(const char* name, float& value, SettingRange range) {
  form_row(name);
  ImGui::PushID(name);
  ImGui::SliderFloat("##value", &value, range.least, range.most, "%.2f×",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  return ImGui::IsItemDeactivatedAfterEdit();
}

}  // namespace

void show_settings(AppWindow& window) {
  render::Preferences& view = window.settings().view;
  bool changed = slide("Sensitivity", view.sensitivity, sensitivity_range);
  form_row("");
  changed = ImGui::Checkbox("Invert up and down", &view.inverted_pitch) || changed;
  form_row("Quality");
  if (int level = static_cast<int>(view.quality);
      ImGui::Combo("##quality", &level, quality_names.data(), quality_names.size())) {
    view.quality = static_cast<Quality>(level);
    changed = true;
  }
  changed = slide("Text size", view.interface_size, interface_size_range) || changed;
  form_row("Volume");
  int percent = static_cast<int>(std::lround(100 * view.volume));
  if (ImGui::SliderInt("##volume", &percent, 0, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp)) {
    view.volume = static_cast<float>(percent) / 100;
  }
  changed = ImGui::IsItemDeactivatedAfterEdit() || changed;
  form_row("");
  changed = ImGui::Checkbox("Mute for now", &view.muted) || changed;
  if (changed) {
    window.commit_settings();
  }
}

}  // namespace pawl::app
