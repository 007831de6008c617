// Runs the passes, for a window and an off-screen picture alike.
#pragma once

#include <optional>

#include "passes/passes.hpp"

namespace pawl::render {

/// Whether a picture may lack what is not ready, and be plainer if pictures are slow.
enum class Pace : std::uint8_t { live, patient };

class Renderer {
 public:
  /// The shaders encode sRGB themselves, so `format` is a plain UNORM one.
  Renderer(const Device& device, VkFormat format, Quality quality, Pace pace);

  /// Leaves the target in Use::colour.
  void record(const Frame& frame, const Shot& shot, std::span<const std::string> overlay, const Target& target);
  /// That of the last picture. It is never automatic.
  [[nodiscard]] Quality quality() const { return quality_; }

 private:
  void resize(PictureSize size);
  void begin_scene(const Target& target);

  const Device& device_;
  Quality quality_;
  Settings settings_;
  Figures figures_;
  Formats formats_;
  // Every pass shares one set of inputs. A picture is a second set.
  Owned<VkDescriptorSetLayout> inputs_layout_;
  Inputs inputs_;
  PictureStore pictures_;
  Owned<VkPipelineLayout> layout_;
  Buffer scene_;
  Buffer surroundings_;
  ShapeBuffers shapes_;
  ShadowPass shadow_pass_;
  ShapePass shape_pass_;
  SkyPass sky_pass_;
  PicturePass picture_pass_;
  WaterPass water_pass_;
  GlassPass glass_pass_;
  SpritePass sprite_pass_;
  StretchPass stretch_pass_;
  TextPass text_pass_;
  std::optional<Image> depth_;
  std::optional<Image> samples_;
};

}  // namespace pawl::render
