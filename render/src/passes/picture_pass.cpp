#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t picture_vertex_shader[] = {
#include "shaders/picture.vert.inc"
};
constexpr std::uint32_t picture_fragment_shader[] = {
#include "shaders/picture.frag.inc"
};

}  // namespace

PicturePass::PicturePass(const Device& device, VkPipelineLayout layout, const Formats& formats,
                         std::uint32_t shadow_taps)
    : device_(device),
      layout_(layout),
      pipeline_(device, layout,
                {.vertex_shader = picture_vertex_shader,
                 .fragment_shader = picture_fragment_shader,
                 .fragment_constant = shadow_taps,
                 .streams = picture_streams,
                 .unread_locations = gaps_location,
                 .formats = formats,
                 .culls = true,
                 .writes_depth = true,
                 .blends = true}) {}

void PicturePass::record(const DrawList& list, const ShapeBuffers& shapes, const PictureStore& pictures) const {
  if (!list.pictured.empty()) {
    pipeline_.bind(device_);
    pictures.draw(list.pictured, shapes, layout_);
  }
}

}  // namespace pawl::render
