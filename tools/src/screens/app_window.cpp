#include "screens/app_window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "app/files.hpp"
#include "interface/captions.hpp"
#include "pawl/render/offscreen.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

constexpr const char* settings_file = "settings.txt";

Settings load_settings(const AppDef& app) {
  const std::optional<std::filesystem::path> folder = state_folder(app);
  try {
    return folder ? parse_settings(read_small_file(*folder / settings_file, tuning::longest_settings)) : Settings{};
  } catch (const InputError&) {
    return {};
  }
}

std::filesystem::path new_screenshot_path(const AppDef& app) {
  const std::optional<std::filesystem::path> data = data_folder(app);
  if (!data) {
    throw InputError("neither XDG_DATA_HOME nor HOME is set");
  }
  make_folder(*data / "screenshots");
  std::string date = date_text(std::time(nullptr));
  std::ranges::replace(date, ':', '-');
  std::filesystem::path path = *data / "screenshots" / (date + ".png");
  for (int number = 2; exists(path); ++number) {
    path.replace_filename(fmt::format("{}_{}.png", date, number));
  }
  return path;
}

std::string save_screenshot(const Picture& picture, const AppDef& app) try {
  if (picture.width == 0) {
    return "No screenshot: this display does not allow a window to be read";
  }
  const std::filesystem::path path = new_screenshot_path(app);
  write_file(path, to_png(picture));
  return "Saved " + path.string();
} catch (const std::exception& error) {
  return fmt::format("No screenshot: {}", error.what());
}

}  // namespace

std::shared_ptr<AppWindow> AppWindow::open(const Context& context) {
  static std::weak_ptr<AppWindow> current;
  std::shared_ptr<AppWindow> window = current.lock();
  if (window) {
    window->viewer_.reset();
  } else {
    current = window = std::make_shared<AppWindow>(context.app, context.muted);
  }
  return window;
}

AppWindow::AppWindow(const AppDef& app, bool muted)
    : app_(app), settings_(load_settings(app)), viewer_(app.name, {.quality = settings_.view.quality}) {
  settings_.view.muted = muted;
  viewer_.set_preferences(settings_.view);
}

bool AppWindow::draw(const Frame& previous, const Frame& current, Fixed fraction, const Panels& panels) {
  tend_screenshot();
  return viewer_.draw(previous, current, fraction, [&] {
    const std::vector<Key> keys = viewer_.read_keys();
    if (std::ranges::count(keys, Key::f12) > 0) {
      message_.clear();
      viewer_.request_screenshot();
    }
    panels(keys);
    show_message();
  });
}

void AppWindow::commit_settings() {
  viewer_.set_preferences(settings_.view);
  const std::optional<std::filesystem::path> folder = state_folder(app_);
  try {
    if (folder) {
      make_folder(*folder);
      OutputFile file(*folder / settings_file);
      file.write(to_text(settings_));
      file.close();
    }
  } catch (const InputError& error) {
    announce(fmt::format("The settings will not be remembered: {}", error.what()));
  }
}

void AppWindow::announce(std::string message) {
  message_ = std::move(message);
  announced_ = std::chrono::steady_clock::now();
}

/// Packing a PNG takes several ticks, so it has a thread of its own.
void AppWindow::tend_screenshot() {
  if (saving_.valid()) {
    if (saving_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      announce(saving_.get());
    }
  } else if (std::optional<Picture> picture = viewer_.take_screenshot()) {
    saving_ = std::async(std::launch::async, save_screenshot, std::move(*picture), std::cref(app_));
  }
}

void AppWindow::show_message() const {
  if (std::chrono::steady_clock::now() - announced_ < tuning::message_life) {
    render::show_caption(message_, {ImGui::GetIO().DisplaySize.x / 2, render::em(0.7F)}, {0.5F, 0}, render::ink::text,
                         *ImGui::GetForegroundDrawList());
  }
}

}  // namespace pawl::app
