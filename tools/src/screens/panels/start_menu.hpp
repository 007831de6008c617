// The forms of the start screen. Each one makes a command line.
#pragma once

#include <utility>

#include "screens/app_window.hpp"
#include "screens/panels/recording_list.hpp"

namespace pawl::app {

class StartMenu {
 public:
  using Arguments = std::vector<std::string>;

  explicit StartMenu(AppWindow& window);

  /// On coming back to it.
  void refresh();
  void show(std::span<const Key> keys);
  /// It stays under the form until the user tries something else.
  void complain(std::string error) { error_ = std::move(error); }

  /// What the user has asked for, to follow the program's name.
  std::optional<Arguments> take_command() { return std::exchange(command_, {}); }
  [[nodiscard]] bool quitting() const { return quitting_; }
  /// As it was when the user last finished choosing or typing it.
  [[nodiscard]] const std::string& scene() const { return chosen_scene_; }

 private:
  enum class Page : std::uint8_t { play, host, join, watch, settings, controls };

  void show_tabs();
  void show_page();
  void show_play();
  void show_host();
  void show_join();
  void show_watch();
  /// The button that starts a match, and whether to record it.
  bool confirm_match(const char* text);
  // These rows say whether Enter was pressed in them.
  bool ask_scene();
  bool ask_player();
  /// Adds the name and the password.
  void launch_peer(Arguments arguments, const std::string& subject);
  /// The subject may start with a dash.
  void launch(Arguments arguments, const std::string& subject);

  AppWindow& window_;
  Page page_ = Page::play;
  std::string scene_;
  std::string chosen_scene_;
  int lone_bots_ = 3;
  int hosted_bots_ = 0;
  int people_ = 2;
  std::string port_;
  std::string bind_;
  std::string password_;
  bool spectating_ = false;
  std::string recording_;
  RecordingList recordings_;
  std::string error_;
  std::optional<Arguments> command_;
  bool quitting_ = false;
};

}  // namespace pawl::app
