// All that commands need of the viewer. A build without it has absent.cpp here instead.
// Where there is no viewer, no display or no Vulkan device, these throw an Error that says so.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/options.hpp"
#include "pawl/app/app.hpp"
#include "pawl/replay/recording.hpp"

namespace pawl::app {

/// The window of a running match.
class GameScreen {
 public:
  struct Typed {
    std::vector<std::string> lines{};
    /// Whether the key that switches each was pressed.
    bool pause = false;
    bool ready = false;
    bool peers = false;
  };

  GameScreen() = default;
  GameScreen(const GameScreen&) = delete;
  GameScreen& operator=(const GameScreen&) = delete;
  virtual ~GameScreen() = default;

  /// False once the user has closed it.
  virtual bool poll() = 0;
  virtual void follow(Seat seat) = 0;
  virtual Controls read_controls() = 0;
  /// Since the last call.
  virtual Typed take_typed() = 0;
  /// Lines over the picture, until they are set again.
  virtual void set_status(std::vector<std::string> lines) = 0;
  /// It also paces the caller's loop.
  virtual void draw(const Frame& previous, const Frame& current, Fixed fraction) = 0;
};

struct ScreenDef {
  /// Adds the game's controls to the help.
  bool playing = false;
  /// With other peers: the user can chat and type commands.
  bool shared = false;
};

std::unique_ptr<GameScreen> open_game_screen(const AppDef& app, const ScreenDef& screen);

/// Shows those ticks until the window is closed or the program is interrupted. Returns the last tick shown.
TickNumber watch(const AppDef& app, const Recording& recording, TickNumber from, TickNumber to);

/// A PNG of the frame. The camera takes in what `subject` holds. The effects of `earlier` frames fade over a second.
Bytes draw_picture(const Frame& frame, const Frame& subject, Size size, std::span<const Frame> earlier = {});

}  // namespace pawl::app
