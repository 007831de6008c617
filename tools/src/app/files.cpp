#include "app/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <system_error>

#include "pawl/sim/scene.hpp"
#include "sim/src/text/wording.hpp"

namespace pawl::app {
namespace {

bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::string advice_on_scene(const std::vector<ShippedScene>& shipped, const std::string& name) {
  for (const char* ending : {".toml", ".mech"}) {
    if (is_file(name + ending)) {
      return fmt::format("; did you mean '{}{}'?", name, ending);
    }
  }
  std::vector<std::string_view> names(shipped.size());
  std::ranges::transform(shipped, names.begin(), short_name);
  const std::string nearest = suggestion(name, names);
  return nearest.empty() && !names.empty() ? "; the program's own are named " + one_of(names) : nearest;
}

/// Where a path leads once its links are followed, though the file need not exist.
std::filesystem::path place_of_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path place = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  return error ? path : place;
}

/// Whether it is of a kind that commands read.
bool is_source(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return is_file(path) &&
         (is_recording(path) || is_snapshot(path) || names_mesh(path) ||
          std::ranges::count(std::array{".toml", ".mech", ".test", ".replay", ".snapshot"}, extension) > 0);
}

World read_scene(const Context& context, const std::string& name, std::vector<std::string>& warnings) {
  const std::vector<ShippedScene>& shipped = context.app.scenes;
  const auto found = name.empty() ? shipped.begin() : std::ranges::find(shipped, name, short_name);
  if (found != shipped.end() && !is_file(name)) {
    return parse_scene(found->text, found->name, &warnings);
  }
  if (name.empty()) {
    throw InputError("name a scene file");
  }
  std::error_code ignored;
  if (std::filesystem::status(name, ignored).type() == std::filesystem::file_type::not_found &&
      name.find_first_of("./") == std::string::npos) {
    throw InputError(fmt::format("{}: no such file or scene{}", name, advice_on_scene(shipped, name)));
  }
  if (is_file(name) && is_recording(name)) {
    throw InputError(
        fmt::format("{}: this is a recording, not a scene; `{} replay` shows it, and --from TICK plays on from it",
                    name, context.app.name));
  }
  if (is_snapshot(name)) {
    throw InputError(name + ": this is a snapshot, not a scene");
  }
  if (names_mesh(name)) {
    throw InputError(name +
                     R"(: this is a mesh, not a scene; a body takes it as shape = { kind = "mesh", file = "..." })");
  }
  return load_scene(name, &warnings);
}

std::optional<std::filesystem::path> user_folder(const AppDef& app, const char* own_variable, const char* below_home) {
  for (const auto& [variable, below] : {std::pair{own_variable, ""}, {"HOME", below_home}}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      return std::filesystem::path(value) / below / app.name;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view short_name(const ShippedScene& scene) {
  return scene.name.ends_with(".mech") ? scene.name.substr(0, scene.name.rfind('.')) : scene.name;
}

World open_scene(const Context& context, const std::string& name) {
  std::vector<std::string> warnings;
  World world = read_scene(context, name, warnings);
  for (const std::string& warning : warnings) {
    context.report.warn(warning);
  }
  return world;
}

bool names_recording(const std::filesystem::path& path) {
  // By its name too, so that a damaged one gets a recording's error.
  return is_recording(path) || (extension_of(path) == ".replay" && !is_snapshot(path));
}

bool names_snapshot(const std::filesystem::path& path) {
  return is_snapshot(path) || (extension_of(path) == ".snapshot" && !is_recording(path));
}

bool names_mesh(const std::filesystem::path& path) {
  return extension_of(path) == ".obj" || extension_of(path) == ".stl";
}

bool names_picture(const std::filesystem::path& path) { return extension_of(path) == ".png" || names_jpeg(path); }

bool names_jpeg(const std::filesystem::path& path) {
  return extension_of(path) == ".jpg" || extension_of(path) == ".jpeg";
}

bool names_video(const std::filesystem::path& path) {
  return std::ranges::count(std::array{".mp4", ".mkv", ".mov", ".webm", ".gif"}, extension_of(path)) > 0;
}

Recording open_recording(const Context& context, const std::string& path) {
  Recording recording(path);
  const RecordingInfo& info = recording.info();
  if (!info.complete) {
    const std::string cause = info.damage ? "damaged" : "cut short";
    context.report.warn(fmt::format("{}: the recording is {}, and intact up to tick {}; whatever followed is missing",
                                    path, cause, info.last_tick));
  }
  return recording;
}

FramePlayback open_frames(const Context& context, const Recording& recording) {
  FramePlayback frames(recording, context.game, context.execution);
  if (const auto reason = recording.incompatibility(context.game.identity())) {
    context.report.warn(*reason + "; using its motion track");
  }
  return frames;
}

void check_tick(const Recording& recording, std::string_view option, TickNumber tick) {
  const RecordingInfo& info = recording.info();
  if (tick > info.last_tick && info.damage) {
    throw CheckError(*info.damage);
  }
  if (tick < info.first_tick || tick > info.last_tick) {
    throw InputError(
        fmt::format("{} is {}, but the recording has ticks {} to {}", option, tick, info.first_tick, info.last_tick));
  }
}

TickSpan choose_ticks(const Recording& recording, std::optional<TickNumber> from, std::optional<TickNumber> to) {
  const TickSpan span{from.value_or(recording.info().first_tick), to.value_or(recording.info().last_tick)};
  check_tick(recording, "--from", span.from);
  check_tick(recording, "--to", span.to);
  if (span.to < span.from) {
    throw InputError(fmt::format("--to {} is before --from {}", span.to, span.from));
  }
  return span;
}

void write_snapshot(const Context& context, const std::string& path, const Snapshot& snapshot) {
  save_snapshot(path, snapshot);
  context.report.say(JsonEvent("saved").text("file", path).count("tick", snapshot.tick),
                     fmt::format("Saved tick {} to {}", snapshot.tick, path));
}

void check_new_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(path.string() + ": cannot write: it is a folder");
  }
  if (std::filesystem::exists(path, ignored) && std::filesystem::file_size(path, ignored) != 0) {
    throw InputError(path.string() + ": it exists, and is not overwritten; choose another name");
  }
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
    throw InputError(path.string() + ": cannot write: there is no such folder");
  }
  if (access((std::filesystem::exists(path, ignored) ? path : path.parent_path() / ".").c_str(), W_OK) != 0) {
    throw InputError(path.string() + ": cannot write: " + std::generic_category().message(errno));
  }
}

void check_distinct(std::string_view option, const std::string& path, std::string_view other_option,
                    const std::string& other_path) {
  std::error_code ignored;
  if (!path.empty() && !other_path.empty() &&
      (place_of_file(path) == place_of_file(other_path) || std::filesystem::equivalent(path, other_path, ignored))) {
    throw InputError(fmt::format("{} and {} name the same file", option, other_option));
  }
}

void warn_of_set_aside(const Context& context, const std::filesystem::path& new_name) {
  context.report.warn("the earlier recording is kept as " + new_name.string());
}

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path.string()) {
  if (is_source(path) || is_source(place_of_file(path))) {
    throw InputError(path_ + ": a scene, a mesh, a test's settings, a recording or a snapshot is not overwritten");
  }
  file_.reset(std::fopen(path_.c_str(), "wb"));
  if (!file_) {
    fail();
  }
}

void OutputFile::write(std::string_view text) {
  write(ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::write(ByteView bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    fail();
  }
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0) {
    fail();
  }
}

void OutputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(fmt::format("{}: cannot write: {}", path_, cause));
}

void write_file(const std::filesystem::path& path, ByteView bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

std::string read_small_file(const std::filesystem::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  std::string text(limit + 1, '\0');
  if (file.read(text.data(), std::ssize(text))) {
    throw InputError(fmt::format("{}: it is longer than {} bytes", path.string(), limit));
  }
  if (!file.eof()) {
    throw InputError(fmt::format("{}: cannot read: {}", path.string(), std::generic_category().message(errno)));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::create_directories(path, error); error) {
    throw InputError(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
  }
}

std::optional<std::filesystem::path> data_folder(const AppDef& app) {
  return user_folder(app, "XDG_DATA_HOME", ".local/share");
}

std::optional<std::filesystem::path> state_folder(const AppDef& app) {
  return user_folder(app, "XDG_STATE_HOME", ".local/state");
}

std::string date_text(std::int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  const std::tm* parts = std::gmtime(&time);
  std::array<char, 64> text{};
  const std::size_t size = parts == nullptr ? 0 : std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", parts);
  return size == 0 ? "unknown" : std::string(text.data(), size);
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return extension;
}

}  // namespace pawl::app
