#include <thread>

#include "app/files.hpp"
#include "app/interrupt.hpp"
#include "peer/default_recording.hpp"
#include "screens/panels/start_menu.hpp"
#include "screens/screen_tuning.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

/// The camera steps to the left by this share of its distance, so that the menu leaves the scene in view.
constexpr float aside_share = 0.36F;

/// To the mean place of the items.
float distance_to_middle(const Frame& frame, const Camera& camera) {
  glm::vec3 sum(0);
  for (const Item& item : frame.items) {
    sum += render::to_float(item.pose.position - camera.position);
  }
  return frame.items.empty() ? 0 : length(sum) / static_cast<float>(frame.items.size());
}

class StartScreen {
 public:
  StartScreen(const Context& context, std::shared_ptr<AppWindow> window)
      : context_(context), window_(std::move(window)), menu_(*window_) {}

  void run(const Launcher& launch) {
    while (std::optional<StartMenu::Arguments> command = ask()) {
      try {
        std::optional<DefaultRecording> recording;
        if (command->front() != "replay" && window_->settings().record && !recording.emplace(context_).path().empty()) {
          command->insert(command->begin() + 1, "--record=" + recording->path().string());
        } else if (command->front() == "host") {
          command->insert(command->begin() + 1, "--no-record");
        }
        launch(*command);
      } catch (const Error& error) {
        context_.report.warn(error.what());
        window_->announce({});
        menu_.complain(error.what());
      }
    }
  }

 private:
  /// None once the user has had enough, here or in the command before.
  std::optional<StartMenu::Arguments> ask() {
    render::Viewer& viewer = window_->viewer();
    viewer.reset();
    scene_.reset();
    viewer.set_mode(render::InputMode::menu);
    menu_.refresh();
    const Interrupt interrupt;
    for (auto drawn = std::chrono::steady_clock::time_point{};
         !Interrupt::ever_requested() && !menu_.quitting() && viewer.poll();) {
      const auto now = std::chrono::steady_clock::now();
      if (viewer.idle_seconds() > tuning::idle_picture_seconds &&
          now - drawn < std::chrono::duration<float>(tuning::idle_picture_seconds)) {
        std::this_thread::sleep_for(tuning::idle_nap);
        continue;
      }
      show_chosen_scene();
      if (window_->draw(backdrop_, backdrop_, 1, [&](std::span<const Key> keys) { menu_.show(keys); })) {
        drawn = now;
      }
      if (std::optional<StartMenu::Arguments> command = menu_.take_command()) {
        return command;
      }
    }
    return std::nullopt;
  }

  void show_chosen_scene() {
    if (scene_ == menu_.scene()) {
      return;
    }
    scene_ = menu_.scene();
    try {
      Simulation(open_scene(context_, *scene_), context_.game).present(backdrop_);
      backdrop_.text.clear();
      Camera camera = overview(backdrop_, window_->viewer().size());
      camera.position -= render::to_fixed(aside_share * distance_to_middle(backdrop_, camera) *
                                          render::Axes(render::to_float(camera.yaw), 0).right);
      window_->viewer().fly_from(camera);
    } catch (const Error& error) {
      backdrop_ = {};
      menu_.complain(error.what());
    }
  }

  const Context& context_;
  std::shared_ptr<AppWindow> window_;
  StartMenu menu_;
  std::optional<std::string> scene_;
  Frame backdrop_;
};

}  // namespace

bool show_start_screen(const Context& context, const Launcher& launch) {
  std::shared_ptr<AppWindow> window;
  try {
    window = AppWindow::open(context);
  } catch (const GraphicsError& error) {
    context.report.warn(std::string("no start screen: ") + error.what());
    return false;
  }
  StartScreen(context, std::move(window)).run(launch);
  return true;
}

}  // namespace pawl::app
