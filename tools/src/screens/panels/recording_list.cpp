#include "screens/panels/recording_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/files.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

std::string describe_age(std::filesystem::file_time_type written) {
  const auto minutes =
      std::chrono::floor<std::chrono::minutes>(std::filesystem::file_time_type::clock::now() - written).count();
  if (minutes < 60) {
    return minutes < 1 ? "just now" : fmt::format("{} min ago", minutes);
  }
  const auto hours = minutes / 60;
  return hours < 48 ? fmt::format("{} h ago", hours) : fmt::format("{} days ago", hours / 24);
}

std::string describe_size(std::uintmax_t bytes) {
  const double kilobytes = static_cast<double>(bytes) / 1000;
  return kilobytes < 1000 ? fmt::format("{:.0f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

}  // namespace

void RecordingList::refresh(const std::optional<std::filesystem::path>& folder) {
  entries_.clear();
  if (!folder) {
    return;
  }
  std::error_code failure;
  std::filesystem::recursive_directory_iterator file(
      *folder, std::filesystem::directory_options::skip_permission_denied, failure);
  for (std::size_t seen = 0; !failure && file != decltype(file)() && seen < tuning::most_searched_files; ++seen) {
    if (std::error_code gone; extension_of(file->path()) == ".replay" && file->is_regular_file(gone)) {
      const Entry entry{file->path(), file->last_write_time(gone), file->file_size(gone)};
      entries_.insert(entries_.end(), gone ? 0 : 1, entry);
    }
    file.increment(failure);
  }
  std::ranges::sort(entries_, std::greater(), &Entry::written);
  entries_.resize(std::min(entries_.size(), tuning::most_recent_recordings));
}

std::optional<std::string> RecordingList::show(float height) const {
  std::optional<std::string> picked;
  ImGui::BeginChild("recordings", {0, height}, false, ImGuiWindowFlags_NavFlattened);
  if (entries_.empty()) {
    paragraph("There are no recordings in the data folder yet.", ink::faint);
  } else if (ImGui::BeginTable("list", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    for (const Entry& entry : entries_) {
      ImGui::TableNextColumn();
      ImGui::PushID(&entry);
      if (ImGui::Selectable("##row", false, ImGuiSelectableFlags_SpanAllColumns) || entered()) {
        picked = entry.path.string();
      }
      ImGui::PopID();
      ImGui::SameLine(0, 0);
      label(entry.path.stem().string());
      ImGui::TableNextColumn();
      label(describe_age(entry.written), ink::faint);
      ImGui::TableNextColumn();
      label(describe_size(entry.bytes), ink::faint);
    }
    ImGui::EndTable();
  }
  ImGui::EndChild();
  return picked;
}

}  // namespace pawl::app
