#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace pawl::app {

/// Notices that a file has been saved: in place, or by renaming another over it. It goes by the path, so it also works
/// through links and on network drives.
class FileWatch {
 public:
  using Clock = std::chrono::steady_clock;
  /// Between two looks at the file. An editor has finished writing by then, and nobody notices the wait.
  static constexpr std::chrono::milliseconds interval{100};

  explicit FileWatch(std::filesystem::path path);

  /// True once for each save, when two looks in a row have found the same new file.
  bool was_saved(Clock::time_point now = Clock::now());

 private:
  struct Stamp {
    std::filesystem::file_time_type written{};
    std::uint64_t size = 0;
    std::uint64_t node = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  /// None while there is no file.
  [[nodiscard]] std::optional<Stamp> look() const;

  std::filesystem::path path_;
  std::optional<Stamp> seen_;
  std::optional<Stamp> reported_;
  Clock::time_point next_look_;
};

}  // namespace pawl::app
