#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t vertex_shader[] = {
#include "shaders/shape.vert.inc"
};
constexpr std::uint32_t fragment_shader[] = {
#include "shaders/shape.frag.inc"
};
constexpr Stream streams[] = {{sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX, 3},
                              {sizeof(ShapeInstance), VK_VERTEX_INPUT_RATE_INSTANCE, 5}};

}  // namespace

ShapePass::ShapePass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps)
    : device_(device),
      pipeline_(device, layout,
                {.vertex_shader = vertex_shader,
                 .fragment_shader = fragment_shader,
                 .constant = shadow_taps,
                 .streams = streams,
                 .formats = formats,
                 .culls = true,
                 .writes_depth = true}) {}

void ShapePass::record(const DrawList& list, const ShapeBuffers& shapes) const {
  pipeline_.bind(device_);
  shapes.draw(list.seen);
}

}  // namespace pawl::render
