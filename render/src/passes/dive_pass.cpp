#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t dive_vertex_shader[] = {
#include "shaders/screen.vert.inc"
};
constexpr std::uint32_t dive_fragment_shader[] = {
#include "shaders/dive.frag.inc"
};
constexpr PipelineDef dive_pipeline{.vertex_shader = dive_vertex_shader, .fragment_shader = dive_fragment_shader};

}  // namespace

void blur_dive(Studio& studio, const Target& target) {
  const Device& device = studio.device();
  const auto colour = attachment(target, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
  hand_over(device, studio.image(Binding::finished), Use::colour, Use::sampled);
  discard(device, target, Use::colour);
  begin_rendering(device, target.size, &colour, nullptr);
  studio.use(dive_pipeline, {.colour = studio.scene_formats().colour});
  studio.cover_screen();
  device->vkCmdEndRendering(device.commands());
}

}  // namespace pawl::render
