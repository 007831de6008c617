#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t shadow_vertex_shader[] = {
#include "shaders/shadow.vert.inc"
};
constexpr std::uint32_t picture_shadow_vertex_shader[] = {
#include "shaders/picture_shadow.vert.inc"
};
constexpr std::uint32_t picture_shadow_fragment_shader[] = {
#include "shaders/picture_shadow.frag.inc"
};
constexpr std::uint32_t glass_shadow_vertex_shader[] = {
#include "shaders/glass_shadow.vert.inc"
};
constexpr std::uint32_t glass_shadow_fragment_shader[] = {
#include "shaders/glass_shadow.frag.inc"
};
constexpr std::uint32_t looks = normal_location | gaps_location | paint_location;
constexpr PipelineDef shadow_pipeline{.vertex_shader = shadow_vertex_shader,
                                      .streams = shape_streams,
                                      .unread_locations = looks | extent_location | picture_locations,
                                      .culls = true,
                                      .writes_depth = true,
                                      .casts_shadows = true};
/// Leaves out the clear parts of pictures.
constexpr PipelineDef picture_shadow_pipeline{.vertex_shader = picture_shadow_vertex_shader,
                                              .fragment_shader = picture_shadow_fragment_shader,
                                              .streams = shape_streams,
                                              .unread_locations = looks | extent_location,
                                              .culls = true,
                                              .writes_depth = true,
                                              .casts_shadows = true};
constexpr PipelineDef glass_shadow_pipeline{.vertex_shader = glass_shadow_vertex_shader,
                                            .fragment_shader = glass_shadow_fragment_shader,
                                            .streams = shape_streams,
                                            .unread_locations = looks | picture_locations,
                                            .culls = true,
                                            .writes_depth = true,
                                            .casts_shadows = true};

}  // namespace

void draw_sun_shadows(Studio& studio, const DrawList& list) {
  const Device& device = studio.device();
  const Target& atlas = studio.image(Binding::sun_shadows);
  const auto depth = attachment(atlas, VK_ATTACHMENT_LOAD_OP_CLEAR);
  discard(device, atlas, Use::depth);
  begin_rendering(device, atlas.size, nullptr, &depth);
  const std::uint32_t side = atlas.size.width / 2;
  for (std::uint32_t cascade = 0; cascade < cascade_count; ++cascade) {
    const VkOffset2D corner{static_cast<std::int32_t>(cascade % 2 * side),
                            static_cast<std::int32_t>(cascade / 2 * side)};
    set_area(device, {corner, {side, side}});
    studio.push({.part = cascade});
    const Shapes& casters = list.casters[cascade];
    studio.use(shadow_pipeline, shadow_formats);
    studio.draw(casters.opaque);
    if (!casters.pictured.empty()) {
      studio.use(picture_shadow_pipeline, shadow_formats);
      studio.draw_pictured(casters.pictured);
    }
    if (!casters.glass.empty()) {
      studio.use(glass_shadow_pipeline, shadow_formats);
      studio.draw(casters.glass);
    }
  }
  device->vkCmdEndRendering(device.commands());
  hand_over(device, atlas, Use::depth, Use::sampled);
}

}  // namespace pawl::render
