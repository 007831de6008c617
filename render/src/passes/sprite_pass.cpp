#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t sprite_vertex_shader[] = {
#include "shaders/sprite.vert.inc"
};
constexpr std::uint32_t sprite_fragment_shader[] = {
#include "shaders/sprite.frag.inc"
};
constexpr Stream sprite_streams[] = {{sizeof(Sprite), VK_VERTEX_INPUT_RATE_INSTANCE, 3}};

}  // namespace

SpritePass::SpritePass(const Device& device, VkPipelineLayout layout, const Formats& formats)
    : device_(device),
      sprites_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      pipeline_(device, layout,
                {.vertex_shader = sprite_vertex_shader,
                 .fragment_shader = sprite_fragment_shader,
                 .streams = sprite_streams,
                 .formats = formats,
                 .blends = true}) {}

void SpritePass::record(const DrawList& list) {
  if (list.sprites.empty()) {
    return;
  }
  sprites_.write(std::as_bytes(std::span(list.sprites)));
  pipeline_.bind(device_);
  const VkDeviceSize offset = 0;
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 1, &sprites_.handle(), &offset);
  device_->vkCmdDraw(device_.commands(), 6, static_cast<std::uint32_t>(list.sprites.size()), 0, 0);
}

}  // namespace pawl::render
