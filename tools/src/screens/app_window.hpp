// The program's one window, with what every screen has: the settings, screenshots and short messages.
#pragma once

#include <chrono>
#include <future>
#include <memory>

#include "app/context.hpp"
#include "screens/settings.hpp"

namespace pawl::app {

class AppWindow {
 public:
  /// Given the keys that were pressed since its last call. See Viewer::draw.
  using Panels = std::function<void(std::span<const Key> keys)>;

  /// The window that is open, or else a new one, with its cameras reset. So a command that the start screen runs takes
  /// over that window, and hands it back. Throws GraphicsError.
  static std::shared_ptr<AppWindow> open(const Context& context);

  AppWindow(const AppDef& app, bool muted);

  render::Viewer& viewer() { return viewer_; }
  [[nodiscard]] const AppDef& app() const { return app_; }
  bool draw(const Frame& previous, const Frame& current, Fixed fraction, const Panels& panels);

  Settings& settings() { return settings_; }
  /// Applies and saves them.
  void commit_settings();
  /// Shows at the top for a few seconds, in place of the last message.
  void announce(std::string message);

 private:
  void tend_screenshot();
  void show_message() const;

  const AppDef& app_;
  Settings settings_;
  render::Viewer viewer_;
  std::string message_;
  std::chrono::steady_clock::time_point announced_;
  /// Gives the message for the user.
  std::future<std::string> saving_;
};

}  // namespace pawl::app
