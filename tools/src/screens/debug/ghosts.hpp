// A second state, drawn as wire models over the first, and the list of what differs.
#pragma once

#include "screens/debug/gaps.hpp"
#include "screens/debug/inspector.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

class Ghosts {
 public:
  explicit Ghosts(const Findings& findings) : findings_(findings) {}

  /// The lowest `foot` pixels of the window are left free. A click on a row inspects that item, and follows it.
  void show(render::Viewer& viewer, Inspector& inspector, const Exhibit& first, const Exhibit& second, float foot);

 private:
  void paint_ghosts(const render::Lens& lens, const Exhibit& second, std::span<const Gap> gaps);

  const Findings& findings_;
  render::Figures figures_;
  /// The body of the findings has been chosen for the user.
  bool introduced_ = false;
};

}  // namespace pawl::app
