#pragma once

#include <filesystem>

#include "app/context.hpp"

namespace pawl::app {

/// Where a host records when nobody has named a file: the user's data folder, under the date and time.
class DefaultRecording {
 public:
  /// Takes the name by making an empty file, so that no other host can. If that fails, it warns and has no path.
  explicit DefaultRecording(const Context& context);
  DefaultRecording(const DefaultRecording&) = delete;
  DefaultRecording& operator=(const DefaultRecording&) = delete;
  /// Removes the file if it is still empty.
  ~DefaultRecording();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace pawl::app
