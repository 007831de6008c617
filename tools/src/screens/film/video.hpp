#pragma once

#include <optional>

#include "app/files.hpp"
#include "pawl/render/view.hpp"
#include "screens/film/ffmpeg.hpp"

namespace pawl::app {

/// It has no sound, and few colours.
bool names_gif(const std::filesystem::path& path);

/// A video that is being made in a hidden folder beside its path. Nothing is left of it unless it is finished.
/// Every failure throws InputError.
class Video {
 public:
  /// Each picture lasts `every` ticks.
  Video(const std::filesystem::path& path, PictureSize size, std::uint32_t tick_rate, TickNumber every);

  void add(const Picture& picture);
  /// As a Soundtrack gives them.
  void add(std::span<const std::int16_t> samples);
  void finish();

 private:
  struct Workshop {
    std::filesystem::path folder;

    explicit Workshop(const std::filesystem::path& beside);
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop();
  };

  std::filesystem::path path_;
  Workshop workshop_;
  /// The pictures alone.
  std::filesystem::path silent_;
  Ffmpeg encoder_;
  std::optional<OutputFile> sound_;
};

}  // namespace pawl::app
