#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t glass_vertex_shader[] = {
#include "shaders/shape.vert.inc"
};
constexpr std::uint32_t glass_fragment_shader[] = {
#include "shaders/glass.frag.inc"
};

}  // namespace

GlassPass::GlassPass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps)
    : device_(device),
      pipeline_(device, layout,
                {.vertex_shader = glass_vertex_shader,
                 .fragment_shader = glass_fragment_shader,
                 .fragment_constant = shadow_taps,
                 .streams = shape_streams,
                 .formats = formats,
                 .culls = true,
                 .blends = true}) {}

void GlassPass::record(const DrawList& list, const ShapeBuffers& shapes) const {
  if (!list.glass.empty()) {
    pipeline_.bind(device_);
    shapes.draw(list.glass, VK_CULL_MODE_NONE);
  }
}

}  // namespace pawl::render
