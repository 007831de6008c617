// The steps of a picture, in order. Each has a source file of its own.
#pragma once

#include <optional>

#include "gpu/pipeline.hpp"
#include "passes/shape_buffers.hpp"

namespace pawl::render {

/// Draws depth as the sun sees it. The cascades are the quarters of one image.
class ShadowPass {
 public:
  ShadowPass(const Device& device, VkPipelineLayout layout, std::uint32_t texels);

  void record(const DrawList& list, const ShapeBuffers& shapes) const;
  [[nodiscard]] VkDescriptorImageInfo result() const;

 private:
  const Device& device_;
  VkPipelineLayout layout_;
  Image atlas_;
  Owned<VkSampler> sampler_;
  Pipeline pipeline_;
};

/// Draws the lit items, into attachments that are already open.
class ShapePass {
 public:
  ShapePass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps);

  void record(const DrawList& list, const ShapeBuffers& shapes) const;

 private:
  const Device& device_;
  Pipeline pipeline_;
};

/// Fills what the shapes left empty, in the same attachments.
class SkyPass {
 public:
  SkyPass(const Device& device, VkPipelineLayout layout, const Formats& formats);

  void record() const;

 private:
  const Device& device_;
  Pipeline pipeline_;
};

/// Lets the scene be drawn with fewer pixels than the picture has, and stretches it to fit.
class StretchPass {
 public:
  StretchPass(const Device& device, VkFormat format, std::uint32_t scene_pixels);

  /// Where to draw the scene: the target itself if that is small enough.
  Target scene_for(const Target& target);
  /// Leaves the target in Use::colour.
  void record(const Target& target) const;

 private:
  const Device& device_;
  VkFormat format_;
  std::uint32_t scene_pixels_;
  std::optional<Image> scene_;
};

/// Writes over the finished picture.
class TextPass {
 public:
  TextPass(const Device& device, VkPipelineLayout layout, VkFormat format);

  void record(const DrawList& list, const Target& target);

 private:
  const Device& device_;
  Buffer patches_;
  Pipeline pipeline_;
};

}  // namespace pawl::render
