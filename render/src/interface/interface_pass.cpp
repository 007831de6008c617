#include "interface/interface_pass.hpp"

#include <glm/common.hpp>

namespace pawl::render {
namespace {

constexpr std::uint32_t interface_vertex_shader[] = {
#include "shaders/interface.vert.inc"
};
constexpr std::uint32_t interface_fragment_shader[] = {
#include "shaders/interface.frag.inc"
};
constexpr Stream interface_streams[] = {{sizeof(InterfaceList::Corner), VK_VERTEX_INPUT_RATE_VERTEX, 2}};
constexpr VkDescriptorType interface_inputs[] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

VkRect2D scissor_of(const InterfaceList::Call& call, PictureSize size) {
  const glm::vec4 sides(size.width, size.height, size.width, size.height);
  const glm::ivec4 edges(round(clamp(call.clip, 0.0F, 1.0F) * sides));
  return {{edges.x, edges.y},
          {static_cast<std::uint32_t>(glm::max(edges.z - edges.x, 0)),
           static_cast<std::uint32_t>(glm::max(edges.w - edges.y, 0))}};
}

}  // namespace

InterfacePass::InterfacePass(const Device& device, VkFormat format)
    : device_(device),
      sampler_(device.make(device->vkCreateSampler, device->vkDestroySampler,
                           VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                               .magFilter = VK_FILTER_LINEAR,
                                               .minFilter = VK_FILTER_LINEAR})),
      inputs_layout_(make_inputs_layout(device, interface_inputs)),
      inputs_(device, *inputs_layout_, interface_inputs),
      layout_(device.make(device->vkCreatePipelineLayout, device->vkDestroyPipelineLayout,
                          VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                     .setLayoutCount = 1,
                                                     .pSetLayouts = &*inputs_layout_})),
      pipeline_(device, *layout_,
                {.vertex_shader = interface_vertex_shader,
                 .fragment_shader = interface_fragment_shader,
                 .streams = interface_streams,
                 .formats = {.colour = format},
                 .blends = true}),
      corners_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      indices_(device, VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
      staging_(device, VK_BUFFER_USAGE_TRANSFER_SRC_BIT) {}

void InterfacePass::record(const InterfaceList& list, const Target& target) {
  if (list.indices.empty()) {
    return;
  }
  if (list.atlas != uploaded_) {
    upload(*list.atlas);
    uploaded_ = list.atlas;
  }
  corners_.write(std::as_bytes(std::span(list.corners)));
  indices_.write(std::as_bytes(std::span(list.indices)));
  const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = target.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                         .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  hand_over(device_, target, Use::colour, Use::colour);
  begin_rendering(device_, target.size, &colour, nullptr);
  pipeline_.bind(device_);
  VkCommandBuffer commands = device_.commands();
  const VkDeviceSize offset = 0;
  device_->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 0, 1, &inputs_.handle(), 0,
                                   nullptr);
  device_->vkCmdBindVertexBuffers(commands, 0, 1, &corners_.handle(), &offset);
  device_->vkCmdBindIndexBuffer(commands, indices_.handle(), 0, VK_INDEX_TYPE_UINT16);
  for (const InterfaceList::Call& call : list.calls) {
    const VkRect2D scissor = scissor_of(call, target.size);
    device_->vkCmdSetScissor(commands, 0, 1, &scissor);
    device_->vkCmdDrawIndexed(commands, call.index_count, 1, call.first_index, call.first_corner, 0);
  }
  device_->vkCmdEndRendering(commands);
}

void InterfacePass::upload(const Atlas& atlas) {
  staging_.write(std::as_bytes(std::span(atlas.coverage)));
  atlas_.emplace(device_, ImageDef{.format = VK_FORMAT_R8_UNORM,
                                   .size = atlas.size,
                                   .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  const Target& image = atlas_->target();
  const VkBufferImageCopy region{.imageSubresource = {image.aspect, 0, 0, 1},
                                 .imageExtent = {atlas.size.width, atlas.size.height, 1}};
  discard(device_, image, Use::copied_into);
  device_->vkCmdCopyBufferToImage(device_.commands(), staging_.handle(), image.image,
                                  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  hand_over(device_, image, Use::copied_into, Use::sampled);
  inputs_.set(0, {*sampler_, image.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

}  // namespace pawl::render
