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

}  // namespace

TextPass::TextPass(const Device& device, VkPipelineLayout layout, VkFormat format)
    : device_(device),
      patches_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      pipeline_(device, layout,
                {.vertex_shader = text_vertex_shader,
                 .fragment_shader = text_fragment_shader,
                 .streams = text_streams,
                 .formats = {.colour = format},
                 .blends = true}) {}

void TextPass::record(const DrawList& list, const Target& target) {
  if (list.patches.empty()) {
    return;
  }
  patches_.write(std::as_bytes(std::span(list.patches)));
  const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = target.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                         .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  hand_over(device_, target, Use::colour, Use::colour);
  begin_rendering(device_, target.size, &colour, nullptr);
  pipeline_.bind(device_);
  const VkDeviceSize offset = 0;
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 1, &patches_.handle(), &offset);
  device_->vkCmdDraw(device_.commands(), 6, static_cast<std::uint32_t>(list.patches.size()), 0, 0);
  device_->vkCmdEndRendering(device_.commands());
}

}  // namespace pawl::render
