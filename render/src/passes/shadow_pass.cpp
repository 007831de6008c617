#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t shadow_vertex_shader[] = {
#include "shaders/shadow.vert.inc"
};
constexpr std::uint32_t cutout_vertex_shader[] = {
#include "shaders/picture_shadow.vert.inc"
};
constexpr std::uint32_t cutout_fragment_shader[] = {
#include "shaders/picture_shadow.frag.inc"
};
constexpr Stream shadow_streams[] = {{sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX, 1},
                                     {sizeof(ShapeInstance), VK_VERTEX_INPUT_RATE_INSTANCE, 4}};
constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

}  // namespace

ShadowPass::ShadowPass(const Device& device, VkPipelineLayout layout, std::uint32_t texels)
    : device_(device),
      layout_(layout),
      atlas_(device, {.format = shadow_format,
                      .size = {2 * texels, 2 * texels},
                      .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      sampler_(device.make(device->vkCreateSampler, device->vkDestroySampler,
                           VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                               .magFilter = VK_FILTER_LINEAR,
                                               .minFilter = VK_FILTER_LINEAR,
                                               .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                               .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                               .compareEnable = VK_TRUE,
                                               .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL})),
      pipeline_(device, layout,
                {.vertex_shader = shadow_vertex_shader,
                 .streams = shadow_streams,
                 .formats = {.depth = shadow_format},
                 .culls = true,
                 .writes_depth = true,
                 .casts_shadows = true}),
      picture_pipeline_(device, layout,
                        {.vertex_shader = cutout_vertex_shader,
                         .fragment_shader = cutout_fragment_shader,
                         .streams = picture_streams,
                         .unread_locations = normal_location | gaps_location | paint_location,
                         .formats = {.depth = shadow_format},
                         .culls = true,
                         .writes_depth = true,
                         .casts_shadows = true}) {}

void ShadowPass::record(const DrawList& list, const ShapeBuffers& shapes, const PictureStore& pictures) const {
  const Target& atlas = atlas_.target();
  const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = atlas.view,
                                        .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  discard(device_, atlas, Use::depth);
  begin_rendering(device_, atlas.size, nullptr, &depth);
  const std::uint32_t side = atlas.size.width / 2;
  for (std::uint32_t cascade = 0; cascade < cascade_count; ++cascade) {
    const VkOffset2D corner{static_cast<std::int32_t>(cascade % 2 * side),
                            static_cast<std::int32_t>(cascade / 2 * side)};
    set_area(device_, {corner, {side, side}});
    device_->vkCmdPushConstants(device_.commands(), layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof cascade, &cascade);
    pipeline_.bind(device_);
    shapes.draw(list.casters[cascade]);
    if (!list.pictured_casters[cascade].empty()) {
      picture_pipeline_.bind(device_);
      pictures.draw(list.pictured_casters[cascade], shapes, layout_);
    }
  }
  device_->vkCmdEndRendering(device_.commands());
  hand_over(device_, atlas, Use::depth, Use::sampled);
}

VkDescriptorImageInfo ShadowPass::result() const {
  return {*sampler_, atlas_.target().view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

}  // namespace pawl::render
