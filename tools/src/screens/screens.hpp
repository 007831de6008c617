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
  /// It also paces the caller's loop.
  virtual void draw(const Frame& previous, const Frame& current, Fixed fraction) = 0;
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

/// Shows those ticks until the window is closed or the program is interrupted. Returns the last tick shown.
TickNumber watch(const Context& context, const Recording& recording, TickNumber from, TickNumber to);

/// In the order of Quality.
inline constexpr std::array quality_names{"automatic", "low", "medium", "high"};
/// How far back the effects go that a picture may still show.
inline constexpr std::uint32_t remembered_seconds = 20;

struct PictureDef {
  Size size{};
  /// The camera stands at the first and looks at the second, or follows a player. By default it takes the overview.
  std::optional<Vector3> camera{};
  Vector3 look_at{};
  std::optional<Seat> followed{};
  /// A place in `quality_names`.
  std::size_t quality = 0;
  bool is_jpeg = false;
};

/// A PNG or JPEG of the frame, with what is left of the effects of `earlier` ones. The overview takes in `subject`.
Bytes draw_picture(const Frame& frame, const Frame& subject, const PictureDef& picture,
                   std::span<const Frame> earlier = {});

bench::Result time_frames(const bench::Setup& setup);

}  // namespace pawl::app
