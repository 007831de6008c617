#pragma once

#include <string>
#include <vector>

#include "pawl/net/match.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

/// The lines over a match's picture, and the meaning of the keys that go with them.
class Overlay {
 public:
  void note(const Match::Event& event);
  /// The orders that these keys and lines stand for. A line with no slash is chat.
  std::vector<std::string> read(const Match& match, const GameScreen::Typed& typed);
  [[nodiscard]] std::vector<std::string> lines(const Match& match, std::vector<std::string> notices) const;

 private:
  [[nodiscard]] std::string headline(const Match& match) const;

  bool in_lobby_ = true;
  std::uint32_t missing_players_ = 0;
  bool paused_ = false;
  bool show_peers_ = false;
};

}  // namespace pawl::app
