#include "pawl/render/offscreen.hpp"

#include <stb_image_write.h>

#include "passes/renderer.hpp"

namespace pawl {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr std::size_t pixel_bytes = 4;
/// Out of 100.
constexpr int jpeg_quality = 90;

std::size_t bytes_for(PictureSize size) { return pixel_bytes * size.width * size.height; }

/// `setting` is the writer's last argument.
Bytes encode(const Picture& picture, decltype(stbi_write_png_to_func) write, int setting) {
  const PictureSize size{picture.width, picture.height};
  render::check_size(size);
  if (picture.pixels.size() != bytes_for(size)) {
    throw InputError("a picture needs four bytes for each pixel");
  }
  const auto append = [](void* file, void* data, int count) {
    auto& bytes = *static_cast<Bytes*>(file);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + count);
  };
  Bytes file;
  if (write(append, &file, static_cast<int>(size.width), static_cast<int>(size.height), pixel_bytes,
            picture.pixels.begin(), setting) == 0) {
    throw Error("out of memory while making a picture's file");
  }
  return file;
}

}  // namespace

struct Offscreen::Parts {
  render::Instance instance;
  render::Device device{instance};
  render::Renderer renderer;
  render::Image image;
  render::Buffer copy;

  explicit Parts(const GraphicsOptions& options)
      : instance(options, {}),
        renderer(device, format, options.quality, render::Pace::patient),
        image(device, {format, options.size,
                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                           VK_IMAGE_USAGE_TRANSFER_DST_BIT}),
        copy(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT, bytes_for(options.size)) {}

  void record_copy() const {
    const render::Target& target = image.target();
    hand_over(device, target, render::Use::colour, render::Use::copied);
    const VkBufferImageCopy region{.imageSubresource = {target.aspect, 0, 0, 1},
                                   .imageExtent = {target.size.width, target.size.height, 1}};
    device->vkCmdCopyImageToBuffer(device.commands(), target.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy.handle(),
                                   1, &region);
    const VkMemoryBarrier2 to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                   .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                   .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
                                   .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &to_host};
    device->vkCmdPipelineBarrier2(device.commands(), &info);
  }
};

Offscreen::Offscreen(const GraphicsOptions& options) {
  render::check_size(options.size);
  parts_ = std::make_unique<Parts>(options);
}

Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

Picture Offscreen::draw(const Frame& frame, const Camera& camera, std::span<const Frame> earlier) {
  render::EffectLog log;
  for (const Frame& other : earlier) {
    log.note(other);
  }
  log.note(frame);
  const render::Shot shot{.camera = camera, .effects = log.at(frame, 1)};
  const render::Target& target = parts_->image.target();
  parts_->device.begin();
  parts_->renderer.record(frame, shot, target);
  parts_->record_copy();
  parts_->device.run();

  const std::uint8_t* pixels = parts_->copy.data();
  return {target.size.width, target.size.height, Bytes(pixels, pixels + bytes_for(target.size))};
}

Bytes to_png(const Picture& picture) { return encode(picture, stbi_write_png_to_func, 0); }

Bytes to_jpeg(const Picture& picture) { return encode(picture, stbi_write_jpg_to_func, jpeg_quality); }

}  // namespace pawl
