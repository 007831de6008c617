// What the followed player knows: aim, life, status, target and score. It needs nothing but the frame.
#pragma once

#include "view/lens.hpp"

namespace pawl::app {

class Hud {
 public:
  /// Only the user's own player has a crosshair. Others are seen from wherever the user turns the camera.
  /// The lowest `foot` pixels of the window are left free.
  void show(const render::Lens& lens, bool in_control, float foot = 0);

 private:
  void show_hurt(const Player& player);

  std::optional<Seat> seat_;
  std::optional<Fixed> life_;
  /// On Dear ImGui's clock.
  std::optional<double> hurt_at_;
};

}  // namespace pawl::app
