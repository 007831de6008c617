#pragma once

#include <utility>

#include "screens/standing.hpp"

namespace pawl::app {

/// Keeps what a match tells only by events, for the window.
class Briefing {
 public:
  /// This machine's, with no port.
  explicit Briefing(std::vector<std::string> addresses) : addresses_(std::move(addresses)) {}

  void note(const Match::Event& event);
  [[nodiscard]] Standing standing(const Match& match) const;

 private:
  void listen_at(std::uint16_t port);

  std::vector<std::string> addresses_;
  Standing kept_{.in_lobby = true};
};

}  // namespace pawl::app
