#include "gpu/resources.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace pawl::render {
namespace {

struct Access {
  VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 kinds = VK_ACCESS_2_NONE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

Access access_of(Use use) {
  switch (use) {
    case Use::colour:
      return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
              VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
    case Use::depth:
      // Resolving depth counts as colour output.
      return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                  VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
              VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
    case Use::sampled:
      return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
              VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    case Use::copied:
      return {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    case Use::copied_into:
      return {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    case Use::presented:
      return {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  }
  return {};
}

void barrier(const Device& device, const Target& target, const Access& before, const Access& after) {
  const VkImageMemoryBarrier2 change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .srcStageMask = before.stages,
                                     .srcAccessMask = before.kinds,
                                     .dstStageMask = after.stages,
                                     .dstAccessMask = after.kinds,
                                     .oldLayout = before.layout,
                                     .newLayout = after.layout,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = target.image,
                                     .subresourceRange = {target.aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
  const VkDependencyInfo info{
      .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &change};
  device->vkCmdPipelineBarrier2(device.commands(), &info);
}

}  // namespace

Buffer::Buffer(const Device& device, VkBufferUsageFlags usage, std::size_t capacity) : device_(device), usage_(usage) {
  allocate(capacity);
}

void Buffer::allocate(std::size_t capacity) {
  auto buffer = device_.make(
      device_->vkCreateBuffer, device_->vkDestroyBuffer,
      VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = capacity, .usage = usage_});
  VkMemoryRequirements needs{};
  device_->vkGetBufferMemoryRequirements(device_.handle(), *buffer, &needs);
  const bool read_back = (usage_ & VK_BUFFER_USAGE_TRANSFER_DST_BIT) != 0;
  auto memory = device_.allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                 read_back ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(device_->vkBindBufferMemory(device_.handle(), *buffer, *memory, 0), "make a buffer");
  check(device_->vkMapMemory(device_.handle(), *memory, 0, VK_WHOLE_SIZE, 0, &mapped_), "make a buffer");
  buffer_ = std::move(buffer);
  memory_ = std::move(memory);
  capacity_ = capacity;
}

void Buffer::write_at(std::size_t offset, std::span<const std::byte> bytes) {
  std::ranges::copy(bytes, static_cast<std::byte*>(mapped_) + offset);
}

void Buffer::write(std::span<const std::byte> bytes) {
  if (bytes.size() > capacity_) {
    allocate(std::bit_ceil(bytes.size()));
  }
  if (!bytes.empty()) {
    std::memcpy(mapped_, bytes.data(), bytes.size());
  }
}

Image::Image(const Device& device, const ImageDef& def) {
  image_ = device.make(device->vkCreateImage, device->vkDestroyImage,
                       VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                         .imageType = def.depth > 0 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                         .format = def.format,
                                         .extent = {def.size.width, def.size.height, std::max(def.depth, 1U)},
                                         .mipLevels = def.levels,
                                         .arrayLayers = 1,
                                         .samples = def.samples,
                                         .usage = def.usage});
  VkMemoryRequirements needs{};
  device->vkGetImageMemoryRequirements(device.handle(), *image_, &needs);
  memory_ = device.allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(device->vkBindImageMemory(device.handle(), *image_, *memory_, 0), "make an image");
  const bool depth = (def.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  view_ = make_view(device, *image_, def.format, aspect, def.depth > 0 ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D);
  target_ = {*image_, *view_, aspect, def.size};
}

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageAspectFlags aspect,
                             VkImageViewType type) {
  return device.make(device->vkCreateImageView, device->vkDestroyImageView,
                     VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                           .image = image,
                                           .viewType = type,
                                           .format = format,
                                           .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}});
}

void discard(const Device& device, const Target& target, Use use) {
  // Shaders may still be reading it, and a swapchain's semaphore holds back colour output.
  barrier(device, target, {.stages = access_of(Use::sampled).stages | VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT},
          access_of(use));
}

void hand_over(const Device& device, const Target& target, Use from, Use to) {
  barrier(device, target, access_of(from), access_of(to));
}

VkRenderingAttachmentInfo attachment(const Target& target, VkAttachmentLoadOp load) {
  return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
          .imageView = target.view,
          .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
          .loadOp = load,
          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

void begin_rendering(const Device& device, PictureSize size, const VkRenderingAttachmentInfo* colour,
                     const VkRenderingAttachmentInfo* depth) {
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{0, 0}, {size.width, size.height}},
                             .layerCount = 1,
                             .colorAttachmentCount = colour != nullptr ? 1U : 0U,
                             .pColorAttachments = colour,
                             .pDepthAttachment = depth};
  device->vkCmdBeginRendering(device.commands(), &info);
  set_area(device, info.renderArea);
}

void set_area(const Device& device, VkRect2D area) {
  const VkViewport viewport{.x = static_cast<float>(area.offset.x),
                            .y = static_cast<float>(area.offset.y),
                            .width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  device->vkCmdSetViewport(device.commands(), 0, 1, &viewport);
  device->vkCmdSetScissor(device.commands(), 0, 1, &area);
}

}  // namespace pawl::render
