// Buffers and images, and the commands that hand an image from one use to the next.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gpu/device.hpp"

namespace pawl::render {

/// Memory that both the host and the device can reach.
class Buffer {
 public:
  Buffer(const Device& device, VkBufferUsageFlags usage, std::size_t capacity = 4096);

  /// Replaces the content. A buffer that has to grow gets a new handle.
  void write(std::span<const std::byte> bytes);
  /// Must stay within the capacity.
  void write_at(std::size_t offset, std::span<const std::byte> bytes);

  [[nodiscard]] const VkBuffer& handle() const { return *buffer_; }
  [[nodiscard]] const std::uint8_t* data() const { return static_cast<const std::uint8_t*>(mapped_); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  void allocate(std::size_t capacity);

  const Device& device_;
  VkBufferUsageFlags usage_;
  std::size_t capacity_ = 0;
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  void* mapped_ = nullptr;
};

struct ImageDef {
  VkFormat format = VK_FORMAT_UNDEFINED;
  PictureSize size{};
  VkImageUsageFlags usage = 0;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  /// Each is half the size of the one before.
  std::uint32_t levels = 1;
  /// More than 0 for a volume.
  std::uint32_t depth = 0;

  friend bool operator==(const ImageDef&, const ImageDef&) = default;
};

/// An image to draw into, whoever owns it.
struct Target {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
  PictureSize size{0, 0};
};

class Image {
 public:
  Image(const Device& device, const ImageDef& def);

  [[nodiscard]] const Target& target() const { return target_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  Target target_;
};

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageAspectFlags aspect,
                             VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D);

enum class Use : std::uint8_t { colour, depth, sampled, copied, copied_into, presented };

/// Readies an image for a use, dropping what it held. So far in this picture it must at most have been sampled.
void discard(const Device& device, const Target& target, Use use);
void hand_over(const Device& device, const Target& target, Use from, Use to);

/// It keeps what is drawn.
VkRenderingAttachmentInfo attachment(const Target& target, VkAttachmentLoadOp load);
/// Either attachment may be null.
void begin_rendering(const Device& device, PictureSize size, const VkRenderingAttachmentInfo* colour,
                     const VkRenderingAttachmentInfo* depth);
/// Draws into this part of the attachments from here on.
void set_area(const Device& device, VkRect2D area);

}  // namespace pawl::render
