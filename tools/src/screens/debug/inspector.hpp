// The debugging tools that every screen has: overlays, and the facts of the body that was clicked.
#pragma once

#include <array>

#include "screens/debug/exhibit.hpp"
#include "window/viewer.hpp"

namespace pawl::app {

class Inspector {
 public:
  /// It ignores all but F4 to F9.
  void press(Key key);
  /// Opens the panel on that item.
  void choose(ItemId item);
  void toggle() { open_ = !open_; }

  [[nodiscard]] bool is_open() const { return open_; }
  /// Whether it shows anything. Overlays stay when the panel closes.
  [[nodiscard]] bool is_active() const;
  [[nodiscard]] std::optional<ItemId> chosen() const { return open_ ? chosen_ : std::nullopt; }

  /// The frame to draw in place of the exhibit's current one, until the next call.
  const Frame& dress(const Exhibit& exhibit);
  /// Takes the viewer's click. The lowest `foot` pixels of the window are left free.
  void show(render::Viewer& viewer, const Exhibit& exhibit, float foot);

 private:
  /// In the order of their keys.
  enum Overlay : std::uint8_t { contacts, joints, bounds, sleep, sight, overlay_count };

  [[nodiscard]] bool paint_overlays(const render::Lens& lens, const Exhibit& exhibit) const;
  void show_switches(const Exhibit& exhibit);
  void show_chosen(render::Viewer& viewer, const Exhibit& exhibit);

  bool open_ = false;
  std::array<bool, overlay_count> shown_{};
  std::optional<ItemId> chosen_;
  Frame dressed_;
};

}  // namespace pawl::app
