#include "window/screenshot.hpp"

#include <cstring>

namespace pawl::render {

Screenshot::Screenshot(const Device& device, const Target& target, VkFormat format)
    : size_(target.size),
      format_(format),
      pixels_(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT, sizeof(std::uint32_t) * size_.width * size_.height) {
  hand_over(device, target, Use::colour, Use::copied);
  const VkBufferImageCopy region{.imageSubresource = {target.aspect, 0, 0, 1},
                                 .imageExtent = {size_.width, size_.height, 1}};
  device->vkCmdCopyImageToBuffer(device.commands(), target.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 pixels_.handle(), 1, &region);
  const VkMemoryBarrier2 to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                 .srcStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                 .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                 .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
                                 .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT};
  const VkDependencyInfo info{
      .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &to_host};
  device->vkCmdPipelineBarrier2(device.commands(), &info);
}

Picture Screenshot::picture() const {
  const bool deep = format_ == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || format_ == VK_FORMAT_A2B10G10R10_UNORM_PACK32;
  const bool blue_first = format_ == VK_FORMAT_B8G8R8A8_UNORM || format_ == VK_FORMAT_A2R10G10B10_UNORM_PACK32;
  Bytes bytes(pixels_.data(), pixels_.data() + sizeof(std::uint32_t) * size_.width * size_.height);
  for (std::size_t first = 0; first < bytes.size(); first += sizeof(std::uint32_t)) {
    std::uint8_t* pixel = &bytes[first];
    if (deep) {
      std::uint32_t packed = 0;
      std::memcpy(&packed, pixel, sizeof packed);
      for (const unsigned channel : {0U, 1U, 2U}) {
        pixel[channel] = static_cast<std::uint8_t>(packed >> (10 * channel + 2));
      }
    }
    if (blue_first) {
      std::swap(pixel[0], pixel[2]);
    }
    pixel[3] = 255;
  }
  return {size_.width, size_.height, std::move(bytes)};
}

}  // namespace pawl::render
