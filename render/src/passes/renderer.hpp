// Runs the passes, for a window and an off-screen picture alike.
#pragma once

#include <optional>

#include "passes/passes.hpp"

namespace pawl::render {

class Renderer {
 public:
  /// The shaders encode sRGB themselves, so `format` is a plain UNORM one.
  Renderer(const Device& device, VkFormat format, const Quality& quality);

  /// Leaves the target in Use::colour.
  void record(const DrawList& list, const Target& target);

 private:
  void describe_inputs();
  void resize(PictureSize size);
  void begin_scene(const Target& target);

  const Device& device_;
  Formats formats_;
  // Every pass shares one set of inputs: the scene block and the shadows.
  Owned<VkDescriptorSetLayout> inputs_layout_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet inputs_ = VK_NULL_HANDLE;
  Buffer scene_;
  ShapeBuffers shapes_;
  ShadowPass shadow_pass_;
  ShapePass shape_pass_;
  SkyPass sky_pass_;
  StretchPass stretch_pass_;
  TextPass text_pass_;
  std::optional<Image> depth_;
  std::optional<Image> samples_;
};

}  // namespace pawl::render
