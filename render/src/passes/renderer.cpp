#include "passes/renderer.hpp"

namespace pawl::render {
namespace {

/// Depth is the near distance over the distance. As a float, that is equally precise from millimetres to kilometres.
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

constexpr Settings software_settings{
    .multisampled = false, .shadow_texels = 1024, .shadow_taps = 2, .water_cells = 16, .scene_pixels = 854 * 480};

VkSampleCountFlagBits samples_for(const Device& device, const Settings& quality) {
  const VkPhysicalDeviceLimits& limits = device.properties().limits;
  const VkSampleCountFlags supported = limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts;
  return quality.multisampled && (supported & VK_SAMPLE_COUNT_4_BIT) != 0 ? VK_SAMPLE_COUNT_4_BIT
                                                                          : VK_SAMPLE_COUNT_1_BIT;
}

/// The scene block, the shadows and the surroundings.
constexpr VkDescriptorType input_types[] = {
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};

Owned<VkPipelineLayout> make_layout(const Device& device, std::array<VkDescriptorSetLayout, 2> inputs) {
  const VkPushConstantRange cascade{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(std::uint32_t)};
  return device.make(device->vkCreatePipelineLayout, device->vkDestroyPipelineLayout,
                     VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = inputs.size(),
                                                .pSetLayouts = inputs.data(),
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &cascade});
}

}  // namespace

Renderer::Renderer(const Device& device, VkFormat format, Quality quality, Pace pace)
    : device_(device),
      quality_(quality != Quality::automatic                                                         ? quality
               : pace == Pace::live && device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? Quality::low
                                                                                                     : Quality::high),
      settings_(quality_ == Quality::low ? software_settings : Settings{}),
      formats_{format, depth_format, samples_for(device, settings_)},
      inputs_layout_(make_inputs_layout(device, input_types)),
      inputs_(device, *inputs_layout_, input_types),
      pictures_(device),
      layout_(make_layout(device, {*inputs_layout_, pictures_.inputs_layout()})),
      scene_(device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(SceneBlock)),
      surroundings_(device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(SurroundingsBlock)),
      shapes_(device),
      shadow_pass_(device, *layout_, settings_.shadow_texels),
      shape_pass_(device, *layout_, formats_, settings_.shadow_taps),
      sky_pass_(device, *layout_, formats_),
      picture_pass_(device, *layout_, formats_, settings_.shadow_taps),
      water_pass_(device, *layout_, formats_, settings_),
      glass_pass_(device, *layout_, formats_, settings_.shadow_taps),
      sprite_pass_(device, *layout_, formats_),
      stretch_pass_(device, format, settings_.scene_pixels),
      text_pass_(device, *layout_, format) {
  inputs_.set(0, scene_);
  inputs_.set(1, shadow_pass_.result());
  inputs_.set(2, surroundings_);
}

void Renderer::record(const Frame& frame, const Shot& shot, std::span<const std::string> overlay,
                      const Target& target) {
  const DrawList list = make_draw_list(figures_, frame, shot, overlay, target.size, settings_);
  scene_.write(std::as_bytes(std::span(&list.scene, 1)));
  surroundings_.write(std::as_bytes(std::span(&list.surroundings, 1)));
  shapes_.write(list);
  pictures_.write(list);
  device_->vkCmdBindDescriptorSets(device_.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 0, 1,
                                   &inputs_.handle(), 0, nullptr);
  shadow_pass_.record(list, shapes_, pictures_);
  begin_scene(stretch_pass_.scene_for(target));
  shape_pass_.record(list, shapes_);
  sky_pass_.record();
  picture_pass_.record(list, shapes_, pictures_);
  water_pass_.record(list);
  glass_pass_.record(list, shapes_);
  sprite_pass_.record(list);
  device_->vkCmdEndRendering(device_.commands());
  stretch_pass_.record(target);
  text_pass_.record(list, target);
}

void Renderer::resize(PictureSize size) {
  if (depth_ && depth_->target().size == size) {
    return;
  }
  depth_.reset();
  if (formats_.samples != VK_SAMPLE_COUNT_1_BIT) {
    samples_.emplace(device_, ImageDef{formats_.colour, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, formats_.samples});
  }
  depth_.emplace(device_, ImageDef{depth_format, size, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, formats_.samples});
}

void Renderer::begin_scene(const Target& target) {
  resize(target.size);
  VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                   .imageView = target.view,
                                   .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                   .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  discard(device_, target, Use::colour);
  if (samples_) {
    discard(device_, samples_->target(), Use::colour);
    colour.imageView = samples_->target().view;
    colour.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    colour.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
    colour.resolveImageView = target.view;
    colour.resolveImageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
  }
  const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = depth_->target().view,
                                        .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE};
  discard(device_, depth_->target(), Use::depth);
  begin_rendering(device_, target.size, &colour, &depth);
}

}  // namespace pawl::render
