#pragma once

#include <array>

namespace pawl::app {

/// While one lives, Ctrl-C, SIGTERM and SIGHUP only raise a flag, so that a loop can end in good order. One at a time.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  [[nodiscard]] bool requested() const;
  /// During this one or an earlier one.
  static bool ever_requested();

 private:
  std::array<void (*)(int), 3> previous_;
};

}  // namespace pawl::app
