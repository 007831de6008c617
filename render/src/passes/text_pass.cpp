#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t text_vertex_shader[] = {
#include "shaders/text.vert.inc"
};
constexpr std::uint32_t text_fragment_shader[] = {
#include "shaders/text.frag.inc"
};
constexpr Stream text_streams[] = {{sizeof(Patch), VK_VERTEX_INPUT_RATE_INSTANCE, 2}};
constexpr PipelineDef text_pipeline{.vertex_shader = text_vertex_shader,
                                    .fragment_shader = text_fragment_shader,
                                    .streams = text_streams,
                                    .blends = true};

}  // namespace

void draw_text(Studio& studio, const DrawList& list, const Target& target) {
  if (list.patches.empty()) {
    return;
  }
  const Device& device = studio.device();
  const auto colour = attachment(target, VK_ATTACHMENT_LOAD_OP_LOAD);
  hand_over(device, target, Use::colour, Use::colour);
  begin_rendering(device, target.size, &colour, nullptr);
  studio.use(text_pipeline, {.colour = studio.scene_formats().colour});
  studio.draw_each(list.patches, 6);
  device->vkCmdEndRendering(device.commands());
}

}  // namespace pawl::render
