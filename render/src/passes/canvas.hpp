// The colour and depth that a scene is drawn into, with one sample a pixel or four.
#pragma once

#include <optional>

#include "gpu/pipeline.hpp"
#include "gpu/resources.hpp"

namespace pawl::render {

/// Depth is the near distance over the distance. As a float, that is equally precise from millimetres to kilometres.
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

class Canvas {
 public:
  explicit Canvas(const Device& device) : device_(device) {}

  /// Starts drawing on a clear canvas, the size of `result`.
  void begin(const Formats& formats, const Target& result);
  /// Stops drawing, and leaves the picture so far in `colour`, and in `depth` unless that is null. Both are then in
  /// Use::sampled. Only for a canvas with four samples.
  void snapshot(const Target& colour, const Target* depth) const;
  /// Goes on drawing after a snapshot.
  void resume() const;
  /// Leaves the picture in the result, in Use::colour.
  void end() const;

 private:
  void resolve(const Target& colour, const Target* depth) const;

  const Device& device_;
  Target result_;
  std::optional<Image> samples_;
  std::optional<Image> depth_;
};

}  // namespace pawl::render
