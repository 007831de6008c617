#include "screens/captioned_window.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

std::vector<std::string> help_for(const ScreenDef& screen) {
  if (!screen.shared) {
    return {};
  }
  return {"Enter to chat or to type /help, P pause, F3 players and lag"};
}

class GameWindow final : public GameScreen {
 public:
  GameWindow(const AppDef& app, const ScreenDef& screen)
      : window_(app.name, help_for(screen), screen.playing ? app.controls : std::vector<std::string>{}) {
    if (screen.shared) {
      window_->allow_typing();
    }
  }

  bool poll() override {
    const bool open = window_->poll();
    for (const Key key : window_.read_keys()) {
      typed_.pause = typed_.pause != (key == Key::p);
      typed_.ready = typed_.ready != (key == Key::f2);
      typed_.peers = typed_.peers != (key == Key::f3);
    }
    return open;
  }
  void follow(Seat seat) override { window_->follow(seat); }
  Controls read_controls() override { return window_->read_controls(); }
  Typed take_typed() override {
    typed_.lines = window_->read_lines();
    return std::exchange(typed_, {});
  }
  void set_status(std::vector<std::string> lines) override { status_ = std::move(lines); }
  void draw(const Frame& previous, const Frame& current, Fixed fraction) override {
    std::vector<std::string> lines = status_;
    if (const std::optional<std::string> draft = window_->draft()) {
      lines.push_back("> " + *draft + "_");
    }
    window_.draw(previous, current, fraction, lines);
  }

 private:
  CaptionedWindow window_;
  Typed typed_;
  std::vector<std::string> status_;
};

}  // namespace

std::unique_ptr<GameScreen> open_game_screen(const AppDef& app, const ScreenDef& screen) {
  return std::make_unique<GameWindow>(app, screen);
}

}  // namespace pawl::app
