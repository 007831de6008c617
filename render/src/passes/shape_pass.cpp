#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t shape_vertex_shader[] = {
#include "shaders/shape.vert.inc"
};
constexpr std::uint32_t shape_fragment_shader[] = {
#include "shaders/shape.frag.inc"
};
constexpr std::uint32_t diagram_shader[] = {
#include "shaders/diagram.frag.inc"
};

}  // namespace

ShapePass::ShapePass(const Device& device, VkPipelineLayout layout, const Formats& formats, std::uint32_t shadow_taps)
    : device_(device),
      pipeline_(device, layout,
                {.vertex_shader = shape_vertex_shader,
                 .fragment_shader = shape_fragment_shader,
                 .fragment_constant = shadow_taps,
                 .streams = shape_streams,
                 .formats = formats,
                 .culls = true,
                 .writes_depth = true}),
      diagram_pipeline_(device, layout,
                        {.vertex_shader = shape_vertex_shader,
                         .fragment_shader = diagram_shader,
                         .streams = shape_streams,
                         .formats = formats,
                         .culls = true,
                         .writes_depth = true}) {}

void ShapePass::record(const DrawList& list, const ShapeBuffers& shapes) const {
  (list.scene.diagram_distance > 0 ? diagram_pipeline_ : pipeline_).bind(device_);
  shapes.draw(list.seen);
}

}  // namespace pawl::render
