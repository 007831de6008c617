// Runs the passes, for a window and an off-screen picture alike.
#pragma once

#include <optional>

#include "draw/governor.hpp"
#include "passes/studio.hpp"

namespace pawl::render {

class Renderer {
 public:
  /// The shaders encode sRGB themselves, so `format` is a plain UNORM one.
  Renderer(const Device& device, VkFormat format, Quality quality, Pace pace);

  /// Leaves the target in Use::colour. The commands must be run before the next call.
  void record(const Frame& frame, const Shot& shot, const Target& target);

  /// That of the last picture. It is never automatic.
  [[nodiscard]] Quality quality() const { return quality_; }
  [[nodiscard]] const Tally& tally() const { return studio_.tally(); }

 private:
  void draw_solids(const DrawList& list);
  void draw_clear_things(const DrawList& list);

  Quality quality_;
  /// Only if the quality follows the time that pictures take.
  std::optional<Governor> governor_;
  Groundwork groundwork_;
  Studio studio_;
  Canvas canvas_;
  Canvas mirror_canvas_;
};

}  // namespace pawl::render
