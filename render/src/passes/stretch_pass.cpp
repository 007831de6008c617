#include "passes/passes.hpp"

namespace pawl::render {
namespace {

VkOffset3D far_corner_of(const Target& target) {
  return {static_cast<std::int32_t>(target.size.width), static_cast<std::int32_t>(target.size.height), 1};
}

}  // namespace

void stretch(Studio& studio, const Target& target) {
  const Device& device = studio.device();
  const Target& scene = studio.image(Binding::finished);
  hand_over(device, scene, Use::colour, Use::copied);
  discard(device, target, Use::copied_into);
  const VkImageBlit region{.srcSubresource = {scene.aspect, 0, 0, 1},
                           .srcOffsets = {{}, far_corner_of(scene)},
                           .dstSubresource = {target.aspect, 0, 0, 1},
                           .dstOffsets = {{}, far_corner_of(target)}};
  device->vkCmdBlitImage(device.commands(), scene.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target.image,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_LINEAR);
  hand_over(device, target, Use::copied_into, Use::colour);
  hand_over(device, scene, Use::copied, Use::sampled);
}

}  // namespace pawl::render
