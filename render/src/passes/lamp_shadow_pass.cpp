#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t lamp_shadow_vertex_shader[] = {
#include "shaders/lamp_shadow.vert.inc"
};
constexpr PipelineDef lamp_shadow_pipeline{
    .vertex_shader = lamp_shadow_vertex_shader,
    .streams = shape_streams,
    .unread_locations = normal_location | gaps_location | extent_location | paint_location | picture_locations,
    .culls = true,
    .writes_depth = true,
    .casts_shadows = true};

VkRect2D area_of(const LampFace& face, std::uint32_t texels) {
  return {{static_cast<std::int32_t>(face.tile % faces_per_row * texels),
           static_cast<std::int32_t>(face.tile / faces_per_row * texels)},
          {texels, texels}};
}

}  // namespace

void draw_lamp_shadows(Studio& studio, const DrawList& list) {
  if (list.lamp_faces.empty()) {
    return;
  }
  const Device& device = studio.device();
  const Target& atlas = studio.image(Binding::lamp_shadows);
  const auto depth = attachment(atlas, VK_ATTACHMENT_LOAD_OP_LOAD);
  hand_over(device, atlas, Use::sampled, Use::depth);
  begin_rendering(device, atlas.size, nullptr, &depth);
  studio.use(lamp_shadow_pipeline, shadow_formats);
  // A software renderer finishes all that is under way before it clears, so the clearing comes first.
  for (const LampFace& face : list.lamp_faces) {
    const VkClearAttachment nothing{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
    const VkClearRect area{area_of(face, list.settings.lamp_texels), 0, 1};
    device->vkCmdClearAttachments(device.commands(), 1, &nothing, 1, &area);
  }
  for (const LampFace& face : list.lamp_faces) {
    set_area(device, area_of(face, list.settings.lamp_texels));
    studio.push({.part = face.tile % cube_faces, .near_distance = face.near_distance});
    studio.draw(face.casters);
  }
  device->vkCmdEndRendering(device.commands());
  hand_over(device, atlas, Use::depth, Use::sampled);
}

}  // namespace pawl::render
