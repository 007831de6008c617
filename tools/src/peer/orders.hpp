// What people type during a match, in the window or on standard input.
#pragma once

#include <string_view>

#include "pawl/net/match.hpp"
#include "peer/journal.hpp"
#include "peer/playlist.hpp"

namespace pawl::app {

class Orders {
 public:
  Orders(Match& match, Playlist& playlist, Journal& journal) : match_(match), playlist_(playlist), journal_(journal) {}

  /// Such as "kick 2"; a slash in front is allowed. A mistake is only a warning.
  void obey(std::string_view line);
  /// Somebody has typed `quit`.
  [[nodiscard]] bool quitting() const { return quitting_; }

 private:
  struct Verb;
  static std::span<const Verb> verbs();

  void run(std::string_view word, std::string_view argument);
  void help();
  void say(std::string_view text);
  void who();
  void pause(bool paused);
  void kick(std::string_view target);

  Match& match_;
  Playlist& playlist_;
  Journal& journal_;
  bool quitting_ = false;
};

}  // namespace pawl::app
