#include "screens/captioned_window.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

class GameWindow final : public GameScreen {
 public:
  GameWindow(const std::string& title, std::vector<std::string> help) : window_(title, {}, std::move(help)) {}

  bool poll() override {
    const bool open = window_->poll();
    window_.read_keys();
    return open;
  }
  void follow(Seat seat) override { window_->follow(seat); }
  Controls read_controls() override { return window_->read_controls(); }
  void set_status(std::string line) override { status_ = std::move(line); }
  void draw(const Frame& previous, const Frame& current, Fixed fraction) override {
    window_.draw(previous, current, fraction, status_);
  }

 private:
  CaptionedWindow window_;
  std::string status_;
};

}  // namespace

std::unique_ptr<GameScreen> open_game_screen(const AppDef& app, bool playing) {
  return std::make_unique<GameWindow>(app.name, playing ? app.controls : std::vector<std::string>{});
}

}  // namespace pawl::app
