#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "peer/descriptor.hpp"

namespace pawl::app {

/// Lines from standard input, whatever that is, with no waiting and no change to it that other programs would see.
/// Make it before opening any file: if standard input is closed, the next file takes its number. One at a time.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  std::optional<std::string> take_line();
  /// Somebody can type here now.
  [[nodiscard]] bool interactive() const { return terminal_ && in_foreground(); }

 private:
  [[nodiscard]] bool in_foreground() const;
  void read_more();

  Descriptor input_;
  bool terminal_ = false;
  void (*previous_handler_)(int);
  std::string unread_;
  /// The rest of a line that was too long.
  bool skipping_ = false;
  std::chrono::steady_clock::time_point next_look_{};
};

}  // namespace pawl::app
