// All that commands need of the viewer. A build without it has absent.cpp here instead.
// Where there is no viewer, no display or no Vulkan device, these throw an Error that says so.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/context.hpp"
#include "app/files.hpp"
#include "app/options.hpp"
#include "bench/case.hpp"
#include "pawl/app/app.hpp"
#include "pawl/replay/recording.hpp"
#include "screens/standing.hpp"

namespace pawl::app {

/// The window of a running match.
class GameScreen {
 public:
  GameScreen() = default;
  GameScreen(const GameScreen&) = delete;
  GameScreen& operator=(const GameScreen&) = delete;
  virtual ~GameScreen() = default;

  /// False once the user has closed it, or left the match.
  virtual bool poll() = 0;
  virtual void follow(Seat seat) = 0;
  virtual Controls read_controls() = 0;
  /// What the user has asked of a shared match since the last call, as it would be typed: "ready", "say hello".
  virtual std::vector<std::string> take_orders() = 0;
  /// A match that is not shared should stand still meanwhile.
  [[nodiscard]] virtual bool paused() const = 0;
  virtual void inform(Standing standing) = 0;
  /// A line of chat or news.
  virtual void add_notice(const std::string& line) = 0;
  /// Whether the user has asked for one tick of a paused match, which they then no longer have.
  virtual bool take_step() = 0;
  /// It stays on the screen until the next one. Empty for none.
  virtual void show_error(const std::string& error) = 0;
  /// Whether a debugging tool is on, which can use the world.
  [[nodiscard]] virtual bool inspects() const = 0;
  /// It also paces the caller's loop. `world` is that of the current frame, or null.
  virtual void draw(const Frame& previous, const Frame& current, Fixed fraction, const World* world) = 0;
};

struct ScreenDef {
  /// Adds the game's controls to the help.
  bool playing = false;
  /// With other peers: the user can chat and type commands.
  bool shared = false;
};

std::unique_ptr<GameScreen> open_game_screen(const Context& context, const ScreenDef& screen);

/// Runs a command, given what would follow the program's name. It fails by throwing.
using Launcher = std::function<void(const std::vector<std::string>& arguments)>;
/// Until the user quits. Commands take over its window while they run. False, not an Error, if none can be opened.
bool show_start_screen(const Context& context, const Launcher& launch);

/// The camera stands at the first and looks at the second, or follows a player. By default it takes the overview.
struct ViewDef {
  std::optional<Vector3> camera{};
  Vector3 look_at{};
  std::optional<Seat> followed{};
};

/// How a window opens on what has been recorded.
struct ReviewDef {
  ViewDef view{};
  /// It starts there, paused.
  std::optional<TickNumber> tick{};
  /// If set, the window is saved in this picture file as soon as it shows everything, and closes.
  std::string screenshot{};
};

/// Shows those ticks until the window is closed or the program is interrupted. Returns the last tick shown.
TickNumber watch(const Context& context, const Recording& recording, TickSpan ticks, const ReviewDef& review);

/// What `diff` has to say about two files.
struct Findings {
  std::string first_name{};
  std::string second_name{};
  std::vector<std::string> lines{};
  /// The name of the first body that differs, if one does.
  std::string body{};
};

/// One side of a difference between two states.
struct ShownState {
  Frame frame{};
  World world;
};

// These two show the second as ghosts over the first.
void watch_difference(const Context& context, const Recording& first, const Recording& second, TickSpan ticks,
                      const Findings& findings, const ReviewDef& review);
void show_difference(const Context& context, const ShownState& first, const ShownState& second,
                     const Findings& findings, const ReviewDef& review);

/// In the order of Quality.
inline constexpr std::array quality_names{"automatic", "low", "medium", "high"};
/// How far back the effects go that a picture may still show.
inline constexpr std::uint32_t remembered_seconds = 20;

struct PictureDef {
  Size size{};
  ViewDef view{};
  /// A place in `quality_names`.
  std::size_t quality = 0;
  bool is_jpeg = false;
};

/// A PNG or JPEG of the frame, with what is left of the effects of `earlier` ones.
Bytes draw_picture(const Frame& frame, const PictureDef& picture, std::span<const Frame> earlier = {});

struct Highlight {
  Frame frame{};
  ViewDef view{};
};

/// A player who fires with the most in view, or the overview of the last tick if nobody does.
Highlight find_highlight(const Recording& recording);

/// Gives the frame of each tick in turn, and then null. A frame lasts until the next call.
using FrameFeed = std::function<const Frame*()>;

struct FilmDef {
  PictureDef picture{};
  /// Frames before these only leave their effects.
  TickSpan ticks{};
  /// Ticks from one picture to the next. By default 1, or what a kind of video needs.
  std::optional<TickNumber> every{};
  /// A video, or a picture's name, to which each one's tick is added.
  std::string out{};
  bool mute = false;
};

/// Writes a video or numbered pictures, reports them, and overwrites nothing. Throws InputError.
Status make_film(const Context& context, const FrameFeed& feed, const FilmDef& film);

bench::Result time_frames(const bench::Setup& setup);

}  // namespace pawl::app
