// The files that commands are given, and those that they write.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/context.hpp"
#include "pawl/replay/playback.hpp"

namespace pawl::app {

/// The name by which users know it.
std::string_view short_name(const ShippedScene& scene);
/// A file, or else a shipped scene of that name; the default scene for no name. Prints warnings, and throws InputError.
World open_scene(const Context& context, const std::string& name);

/// Whether a command that takes either should read this as a recording, not as a scene.
bool names_recording(const std::filesystem::path& path);
bool names_snapshot(const std::filesystem::path& path);
/// By its extension: OBJ or STL.
bool names_mesh(const std::filesystem::path& path);
// These go by the extension too. A picture is a PNG or a JPEG, and a video one of the kinds that `render` writes.
bool names_picture(const std::filesystem::path& path);
bool names_jpeg(const std::filesystem::path& path);
bool names_video(const std::filesystem::path& path);
/// Warns if the file ends early.
Recording open_recording(const Context& context, const std::string& path);
/// Warns if they are all that this build can have of the match.
FramePlayback open_frames(const Context& context, const Recording& recording);
/// Throws InputError, naming the option, unless the recording has that tick.
void check_tick(const Recording& recording, std::string_view option, TickNumber tick);

struct TickSpan {
  TickNumber from = 0;
  TickNumber to = 0;
};

/// From `--from` and `--to`, which default to the recording's ends. Throws InputError.
TickSpan choose_ticks(const Recording& recording, std::optional<TickNumber> from = {},
                      std::optional<TickNumber> to = {});
/// Also says so.
void write_snapshot(const Context& context, const std::string& path, const Snapshot& snapshot);
/// For refusing a path before long work. Throws InputError if something is there, or if its folder is not.
void check_new_file(const std::filesystem::path& path);
/// Throws InputError if two options name one file.
void check_distinct(std::string_view option, const std::string& path, std::string_view other_option,
                    const std::string& other_path);
void warn_of_set_aside(const Context& context, const std::filesystem::path& new_name);

/// Every failure throws InputError, with the path and the cause.
class OutputFile {
 public:
  /// Refuses to replace a recording, a snapshot, a scene or a mesh: that is a slip of the hand.
  explicit OutputFile(const std::filesystem::path& path);

  void write(std::string_view text);
  void write(ByteView bytes);
  /// Only this can tell that everything was written.
  void close();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[noreturn]] void fail() const;

  std::string path_;
  std::unique_ptr<std::FILE, Closer> file_;
};

void write_file(const std::filesystem::path& path, ByteView bytes);

/// Throws InputError if it cannot be read, or is longer than the limit.
std::string read_small_file(const std::filesystem::path& path, std::size_t limit);
/// With its parents. Throws InputError.
void make_folder(const std::filesystem::path& path);
/// The program's own below $XDG_DATA_HOME or $XDG_STATE_HOME, which may not exist yet. None for a user with no home.
std::optional<std::filesystem::path> data_folder(const AppDef& app);
std::optional<std::filesystem::path> state_folder(const AppDef& app);

/// In UTC, as 2031-05-17T20:04:59Z.
std::string date_text(std::int64_t seconds);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace pawl::app
