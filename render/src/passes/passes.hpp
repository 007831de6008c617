// The steps of a picture, in order. Each has a source file of its own.
#pragma once

#include <optional>

#include "gpu/pipeline.hpp"
#include "passes/picture_store.hpp"

namespace pawl::render {

/// Draws depth as the sun sees it. The cascades are the quarters of one image.
class ShadowPass {
 public:
  ShadowPass(const Device& device, VkPipelineLayout layout, std::uint32_t texels);

  void record(const DrawList& list, const ShapeBuffers& shapes, const PictureStore& pictures) const;
  [[nodiscard]] VkDescriptorImageInfo result() const;

 private:
  const Device& device_;
  VkPipelineLayout layout_;
  Image atlas_;
  Owned<VkSampler> sampler_;
  Pipeline pipeline_;
  /// Leaves out the clear parts of pictures.
  Pipeline picture_pipeline_;
};

/// Draws the opaque items, into attachments that are already open.
class ShapePass {
 public:
  ShapePass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps);

  void record(const DrawList& list, const ShapeBuffers& shapes) const;

 private:
  const Device& device_;
  Pipeline pipeline_;
  Pipeline diagram_pipeline_;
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

/// Blends in the items that have pictures, in the same attachments, as do the next three.
class PicturePass {
 public:
  PicturePass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps);

  void record(const DrawList& list, const ShapeBuffers& shapes, const PictureStore& pictures) const;

 private:
  const Device& device_;
  VkPipelineLayout layout_;
  Pipeline pipeline_;
};

/// Draws the skin of water and ice. The earlier passes have already dimmed what lies in it.
class WaterPass {
 public:
  WaterPass(const Device& device, VkPipelineLayout layout, const Formats& formats, const Settings& quality);

  void record(const DrawList& list);

 private:
  void draw(const std::vector<WaterTile>& tiles, Buffer& buffer, std::uint32_t rows, VkCullModeFlags culled) const;

  const Device& device_;
  std::uint32_t cells_;
  Buffer grid_;
  Buffer tops_;
  Buffer sides_;
  Pipeline pipeline_;
};

class GlassPass {
 public:
  GlassPass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps);

  void record(const DrawList& list, const ShapeBuffers& shapes) const;

 private:
  const Device& device_;
  Pipeline pipeline_;
};

/// Draws effects and the glow of lamps.
class SpritePass {
 public:
  SpritePass(const Device& device, VkPipelineLayout layout, const Formats& formats);

  void record(const DrawList& list);

 private:
  const Device& device_;
  Buffer sprites_;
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
