// A Window with an interface: what the program's own screens use. It is not public, because Dear ImGui is not.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "pawl/render/window.hpp"
#include "view/lens.hpp"

namespace pawl::render {

/// Whatever the mode, a text field has the keyboard while it is active, and a panel has the free mouse over it.
enum class InputMode : std::uint8_t {
  play,   ///< A click captures the mouse, and Escape releases it.
  point,  ///< A left click on the scene is for `take_click`. The mouse looks round while its right button is held.
  menu,   ///< The interface has everything, and the keyboard and gamepad move through it. `read_keys` still works.
};

struct Preferences {
  /// Multiplies how far the mouse and a stick turn the camera.
  float sensitivity = 1;
  bool inverted_pitch = false;
  /// Multiplies the screen's own density.
  float interface_size = 1;
  Quality quality = Quality::automatic;
  /// From 0 to 1.
  float volume = 1;
  bool muted = false;
};

/// What it shares with Window is described there.
class Viewer {
 public:
  Viewer(const std::string& title, const GraphicsOptions& options);
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer();

  /// Events wait in order, so each poll needs a `draw` after it.
  bool poll();
  /// `panels` makes the calls to Dear ImGui. It runs for each picture and a few times for each key or click, so it must
  /// not count its calls. It should read the keys itself, which then come one at a time and in step with the rest.
  bool draw(const Frame& previous, const Frame& current, Fixed fraction, const std::function<void()>& panels);
  /// From within `panels`, when the screen is done: the events that are left wait for the next one.
  void defer_events();
  [[nodiscard]] PictureSize size() const;
  void set_preferences(const Preferences& preferences);
  void set_volume(float volume);

  void set_mode(InputMode mode);
  [[nodiscard]] InputMode mode() const;
  void capture_mouse();
  [[nodiscard]] bool mouse_captured() const;
  Controls read_controls();
  std::vector<Key> read_keys();
  /// Not for function keys.
  [[nodiscard]] bool held(Key key) const;
  /// The pixel of the last click on the scene.
  std::optional<glm::vec2> take_click();
  /// Since the user last did anything.
  [[nodiscard]] float idle_seconds() const;

  void follow(Seat seat);
  void follow(ItemId item);
  /// Flies free, from the overview of the next frame.
  void reframe();
  void fly_from(const Camera& camera);
  /// For a new match: forgets the cameras and the fading effects.
  void reset();
  /// For frames that were passed over: adds their effects to the fading ones. They need hold only ticks and effects.
  void recall(std::span<const Frame> earlier);
  /// After a seek: ends the sounds that are playing.
  void cut_sound();
  /// Of the latest picture; within `panels`, of the one that they lie on.
  [[nodiscard]] const Lens& lens() const;

  /// The next picture, with its interface, will wait in `take_screenshot`.
  void request_screenshot();
  /// It has no pixels if the display allows no copies.
  std::optional<Picture> take_screenshot();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl::render
