#pragma once

#include <array>
#include <span>

#include "gpu/device.hpp"

namespace pawl::render {

/// The attachments that a pipeline draws into. An undefined format means that there is no such attachment.
struct Formats {
  VkFormat colour = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

/// A vertex buffer whose elements are runs of vec4, which take the next free locations in the shader.
struct Stream {
  std::uint32_t stride = 0;
  VkVertexInputRate rate = VK_VERTEX_INPUT_RATE_VERTEX;
  /// How many of them the shader reads.
  std::uint32_t vectors = 0;
};

/// Specialization constants, by their ids, for both shaders.
using Constants = std::array<std::uint32_t, 5>;

struct PipelineDef {
  std::span<const std::uint32_t> vertex_shader{};
  std::span<const std::uint32_t> fragment_shader{};
  Constants constants{};
  std::span<const Stream> streams{};
  /// A bit for each location of the streams that the vertex shader passes over.
  std::uint32_t unread_locations = 0;
  Formats formats{};
  /// Whoever draws sets the cull mode.
  bool culls = false;
  bool writes_depth = false;
  bool ignores_depth = false;
  /// Keeps what lies beyond the depth range, and pushes all depths back by their slope.
  bool casts_shadows = false;
  /// The fragment shader gives its colour already multiplied by its opacity.
  bool blends = false;
  /// The fragment shader gives what it adds, and as a second output the share of each colour that it lets through.
  bool filters = false;
};

/// Draws triangles. Greater depths are nearer.
class Pipeline {
 public:
  Pipeline(const Device& device, VkPipelineLayout layout, const PipelineDef& def);

  void bind(const Device& device) const;

 private:
  Owned<VkPipeline> pipeline_;
};

}  // namespace pawl::render
