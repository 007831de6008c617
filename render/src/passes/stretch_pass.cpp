#include <cmath>

#include "passes/passes.hpp"

namespace pawl::render {
namespace {

VkOffset3D far_corner_of(const Target& target) {
  return {static_cast<std::int32_t>(target.size.width), static_cast<std::int32_t>(target.size.height), 1};
}

}  // namespace

StretchPass::StretchPass(const Device& device, VkFormat format, std::uint32_t scene_pixels)
    : device_(device), format_(format), scene_pixels_(scene_pixels) {}

Target StretchPass::scene_for(const Target& target) {
  const double scale = std::sqrt(scene_pixels_ / (static_cast<double>(target.size.width) * target.size.height));
  if (scale >= 1) {
    scene_.reset();
    return target;
  }
  const auto shrink = [scale](std::uint32_t side) { return static_cast<std::uint32_t>(std::ceil(scale * side)); };
  const PictureSize size{shrink(target.size.width), shrink(target.size.height)};
  if (!scene_ || scene_->target().size != size) {
    scene_.emplace(device_,
                   ImageDef{format_, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
  }
  return scene_->target();
}

void StretchPass::record(const Target& target) const {
  if (!scene_) {
    return;
  }
  const Target& scene = scene_->target();
  hand_over(device_, scene, Use::colour, Use::copied);
  discard(device_, target, Use::copied_into);
  const VkImageBlit region{.srcSubresource = {scene.aspect, 0, 0, 1},
                           .srcOffsets = {{}, far_corner_of(scene)},
                           .dstSubresource = {target.aspect, 0, 0, 1},
                           .dstOffsets = {{}, far_corner_of(target)}};
  device_->vkCmdBlitImage(device_.commands(), scene.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target.image,
                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_LINEAR);
  hand_over(device_, target, Use::copied_into, Use::colour);
}

}  // namespace pawl::render
