#include "peer/wording.hpp"
#include "screens/debug/inspector.hpp"
#include "screens/panels/chat.hpp"
#include "screens/panels/escape_menu.hpp"
#include "screens/panels/graphs.hpp"
#include "screens/panels/hud.hpp"
#include "screens/panels/lobby.hpp"
#include "screens/panels/scores.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

using render::InputMode;

class GameWindow final : public GameScreen {
 public:
  GameWindow(const Context& context, const ScreenDef& screen) : window_(AppWindow::open(context)), def_(screen) {}
  GameWindow(const GameWindow&) = delete;
  GameWindow& operator=(const GameWindow&) = delete;
  ~GameWindow() override {
    if (!leaving_) {
      window_->announce("The match is over");
    }
  }

  bool poll() override { return viewer().poll() && !leaving_; }
  void follow(Seat seat) override {
    own_seat_ = seat;
    viewer().follow(seat);
  }
  Controls read_controls() override {
    const Controls controls = viewer().read_controls();
    const std::optional<Seat> followed = viewer().lens().followed();
    // Nobody can steer while they watch another player.
    return followed && followed != own_seat_ ? Controls{.yaw = controls.yaw, .pitch = controls.pitch} : controls;
  }
  std::vector<std::string> take_orders() override { return std::exchange(orders_, {}); }
  [[nodiscard]] bool paused() const override { return menu_.is_open() || (standing_.paused && !def_.shared); }
  void add_notice(const std::string& line) override { chat_.add(line); }
  bool take_step() override {
    const bool asked = asked_steps_ > 0;
    asked_steps_ -= asked ? 1 : 0;
    return asked;
  }
  void show_error(const std::string& error) override { error_ = error; }
  [[nodiscard]] bool inspects() const override { return inspector_.is_active(); }

  void inform(Standing standing) override {
    graphs_.note(standing.statistics);
    standing.paused = def_.shared ? standing.paused : standing_.paused;
    standing_ = std::move(standing);
  }

  void draw(const Frame& previous, const Frame& current, Fixed fraction, const World* world) override {
    const Exhibit exhibit{previous, current, fraction, world};
    window_->draw(previous, inspector_.dress(exhibit), fraction, [&](std::span<const Key> keys) {
      for (const Key key : keys) {
        press(key);
      }
      show_panels(exhibit);
      choose_mode(current);
    });
  }

 private:
  render::Viewer& viewer() { return window_->viewer(); }

  void press(Key key) {
    if (key == Key::escape && help_shown_ && !menu_.is_open()) {
      help_shown_ = false;
    } else if (key == Key::escape) {
      menu_.go_back();
    } else if (key == Key::enter && def_.shared && !menu_.is_open() && !(standing_.in_lobby && is_navigating())) {
      help_shown_ = false;
      chat_.open();
    } else if (key == Key::p && !def_.shared) {
      standing_.paused = !standing_.paused;
    } else if (key == Key::p && !standing_.in_lobby) {
      orders_.emplace_back(standing_.paused ? "resume" : "pause");
    } else if (key == Key::f1) {
      help_shown_ = !help_shown_;
    } else if (key == Key::f2 && standing_.in_lobby) {
      switch_ready(standing_, orders_);
    } else if (key == Key::f3) {
      graphs_shown_ = !graphs_shown_;
    } else if (key == Key::period && !def_.shared && standing_.paused) {
      ++asked_steps_;
    } else {
      inspector_.press(key);
    }
  }

  void show_panels(const Exhibit& exhibit) {
    const render::Lens& lens = viewer().lens();
    const auto help = [&] { return game_help(window_->app(), def_, lens.frame().diagram.has_value()); };
    if (graphs_shown_) {
      graphs_.show(def_.shared);
    }
    if (menu_.is_open()) {
      leaving_ = menu_.show(*window_, help(), standing_.hosting ? "End the match for everybody" : "Leave") || leaving_;
    } else if (help_shown_) {
      show_help(help());
    } else if (standing_.in_lobby) {
      leaving_ = show_lobby(standing_, chat_, orders_) || leaving_;
    } else {
      inspector_.show(viewer(), exhibit, 0);
      show_play(lens, exhibit.current.tick);
    }
    if (!error_.empty()) {
      const Panel panel("error", Panel::Kind::display, {0.5F, 0.9F}, {em(36), 0});
      paragraph(error_, ink::bad);
    }
  }

  void show_play(const render::Lens& lens, TickNumber tick) {
    const bool in_control = def_.playing && own_seat_ && lens.followed() == own_seat_;
    hud_.show(lens, in_control);
    if (viewer().held(Key::tab)) {
      show_scores(lens.frame(), standing_, own_seat_);
    }
    chat_.show(orders_);
    if (standing_.progress.stage != Match::Progress::Stage::complete) {
      show_banner(describe(standing_.progress));
    } else if (standing_.paused && def_.shared) {
      show_banner("Paused. P resumes");
    } else if (standing_.paused) {
      show_hint("Paused at tick " + std::to_string(tick) + "  ·  P resumes  ·  Period steps  ·  F4 inspects");
      return;
    }
    first_shown_ = first_shown_.value_or(ImGui::GetTime());
    if (!chat_.is_open() && !inspector_.is_open() && ImGui::GetTime() - *first_shown_ < tuning::notice_seconds) {
      show_hint(viewer().mouse_captured() ? "F1 controls  ·  Tab scores  ·  Esc menu"
                                          : "Click to look round  ·  F1 controls  ·  Tab scores  ·  Esc menu");
    }
  }

  void choose_mode(const Frame& frame) {
    const bool in_menu = menu_.is_open() || standing_.in_lobby || chat_.is_open();
    const bool resumes = !in_menu && !inspector_.is_open() && viewer().mode() != InputMode::play;
    viewer().set_mode(in_menu ? InputMode::menu : (inspector_.is_open() ? InputMode::point : InputMode::play));
    if (resumes && def_.playing && !frame.diagram) {
      viewer().capture_mouse();
    }
  }

  std::shared_ptr<AppWindow> window_;
  ScreenDef def_;
  Standing standing_;
  std::optional<Seat> own_seat_;
  std::vector<std::string> orders_;
  Hud hud_;
  Chat chat_;
  Graphs graphs_;
  EscapeMenu menu_;
  Inspector inspector_;
  std::string error_;
  std::uint32_t asked_steps_ = 0;
  /// When play was first shown, on Dear ImGui's clock.
  std::optional<double> first_shown_;
  bool help_shown_ = false;
  bool graphs_shown_ = false;
  bool leaving_ = false;
};

}  // namespace

std::unique_ptr<GameScreen> open_game_screen(const Context& context, const ScreenDef& screen) {
  return std::make_unique<GameWindow>(context, screen);
}

}  // namespace pawl::app
