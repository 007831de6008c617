#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t contact_vertex_shader[] = {
#include "shaders/screen.vert.inc"
};
constexpr std::uint32_t occlusion_fragment_shader[] = {
#include "shaders/occlusion.frag.inc"
};
constexpr std::uint32_t contact_fragment_shader[] = {
#include "shaders/contact.frag.inc"
};
constexpr PipelineDef occlusion_pipeline{.vertex_shader = contact_vertex_shader,
                                         .fragment_shader = occlusion_fragment_shader};
constexpr PipelineDef contact_pipeline{.vertex_shader = contact_vertex_shader,
                                       .fragment_shader = contact_fragment_shader,
                                       .ignores_depth = true,
                                       .blends = true};

}  // namespace

void measure_occlusion(Studio& studio) {
  const Device& device = studio.device();
  const Target& occlusion = studio.image(Binding::occlusion);
  const auto colour = attachment(occlusion, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
  discard(device, occlusion, Use::colour);
  begin_rendering(device, occlusion.size, &colour, nullptr);
  studio.use(occlusion_pipeline, {.colour = occlusion_format});
  studio.cover_screen();
  device->vkCmdEndRendering(device.commands());
  hand_over(device, occlusion, Use::colour, Use::sampled);
}

void darken_contacts(Studio& studio) {
  studio.use(contact_pipeline);
  studio.cover_screen();
}

}  // namespace pawl::render
