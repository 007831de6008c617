// The newest recordings in the data folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pawl::app {

class RecordingList {
 public:
  /// Looks through the folder and those below it, without opening any file.
  void refresh(const std::optional<std::filesystem::path>& folder);
  /// In the caller's panel. Gives the path of the one that the user picks.
  [[nodiscard]] std::optional<std::string> show(float height) const;

 private:
  struct Entry {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t bytes;
  };

  std::vector<Entry> entries_;
};

}  // namespace pawl::app
