#include "screens/replay/review.hpp"

#include "pawl/render/offscreen.hpp"
#include "screens/picture.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

std::shared_ptr<AppWindow> open_for_screenshot(Context context) {
  context.muted = true;
  std::shared_ptr<AppWindow> window = AppWindow::open(context);
  render::Preferences preferences = window->settings().view;
  preferences.quality = preferences.quality == Quality::automatic ? Quality::high : preferences.quality;
  window->viewer().set_preferences(preferences);
  return window;
}

}  // namespace

Review::Review(const Context& context, const ReviewDef& definition, const Findings* findings, Timeline* timeline)
    : context_(context),
      screenshot_path_(definition.screenshot),
      timeline_(timeline),
      window_(screenshot_path_.empty() ? AppWindow::open(context) : open_for_screenshot(context)) {
  viewer().set_mode(render::InputMode::point);
  if (const ViewDef& view = definition.view; view.camera) {
    viewer().fly_from(camera_at(*view.camera, view.look_at));
  } else if (view.followed) {
    viewer().follow(*view.followed);
  }
  if (findings != nullptr) {
    ghosts_.emplace(*findings);
  }
}

bool Review::poll() {
  if (ending_) {
    return false;
  }
  // One more turn follows, so keys that were pressed before the end still count.
  ending_ = interrupt_.requested();
  ending_ = !viewer().poll() || ending_;
  return true;
}

void Review::draw(const Exhibit& first, const Exhibit* second, bool is_complete) {
  const bool drew =
      window_->draw(first.previous, inspector_.dress(first), first.fraction, [&](std::span<const Key> keys) {
        for (const Key key : keys) {
          press(key);
        }
        show_panels(first, second);
        viewer().set_mode(menu_.is_open() ? render::InputMode::menu : render::InputMode::point);
      });
  if (!screenshot_path_.empty()) {
    tend_screenshot(drew && is_complete);
  }
}

void Review::press(Key key) {
  if (key == Key::escape && help_shown_ && !menu_.is_open()) {
    help_shown_ = false;
  } else if (key == Key::escape) {
    menu_.go_back();
  } else if (key == Key::f1) {
    help_shown_ = !help_shown_;
  } else if (!menu_.is_open()) {
    inspector_.press(key);
    if (timeline_ != nullptr) {
      timeline_->press(key);
    }
  }
}

void Review::show_panels(const Exhibit& first, const Exhibit* second) {
  const auto help = [&] {
    const bool diagram = first.current.diagram.has_value();
    return timeline_ != nullptr ? replay_help(diagram) : Help{debugging_help(), camera_help(diagram)};
  };
  if (menu_.is_open()) {
    ending_ = menu_.show(*window_, help(), "Leave") || ending_;
    return;
  }
  const float foot = timeline_ != nullptr ? timeline_->show(viewer(), inspector_) : 0;
  if (help_shown_) {
    show_help(help());
    return;
  }
  if (ghosts_ && second != nullptr) {
    ghosts_->show(viewer(), inspector_, first, *second, foot);
  } else {
    hud_.show(viewer().lens(), false, foot);
  }
  inspector_.show(viewer(), first, foot);
}

void Review::tend_screenshot(bool drew_all) {
  if (drew_all && ++complete_pictures_ == tuning::pictures_before_screenshot) {
    viewer().request_screenshot();
  }
  const std::optional<Picture> picture = viewer().take_screenshot();
  if (!picture) {
    return;
  }
  if (picture->width == 0) {
    throw GraphicsError("--screenshot: this display does not allow a window to be read");
  }
  write_file(screenshot_path_, names_jpeg(screenshot_path_) ? to_jpeg(*picture) : to_png(*picture));
  const TickNumber tick = viewer().lens().frame().tick;
  context_.report.say(JsonEvent("picture").text("file", screenshot_path_).count("tick", tick),
                      "Wrote tick " + std::to_string(tick) + " to " + screenshot_path_);
  ending_ = true;
}

}  // namespace pawl::app
