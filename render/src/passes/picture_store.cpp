#include "passes/picture_store.hpp"

#include <algorithm>

namespace pawl::render {
namespace {

constexpr std::size_t channels = 4;

/// Colours times opacity, so that filtering never brings out the colour of a clear pixel.
struct Level {
  PictureSize size;
  Bytes pixels;
};

Level premultiplied(const Picture& picture) {
  Level level{{picture.width, picture.height}, Bytes(picture.pixels.begin(), picture.pixels.end())};
  for (std::size_t index = 0; index < level.pixels.size(); ++index) {
    const std::size_t opacity = index | (channels - 1);
    if (index != opacity) {
      level.pixels[index] = static_cast<std::uint8_t>((level.pixels[index] * level.pixels[opacity] + 127) / 255);
    }
  }
  return level;
}

/// Each pixel is the mean of those that it covers: two each way, or three at the end of an odd side.
Level halved(const Level& level) {
  const auto [width, height] = level.size;
  Level half{{std::max(width / 2, 1U), std::max(height / 2, 1U)}, {}};
  half.pixels.reserve(channels * half.size.width * half.size.height);
  for (std::size_t y = 0; y < half.size.height; ++y) {
    const std::size_t rows = y + 1 < half.size.height ? 2 : height - 2 * y;
    for (std::size_t x = 0; x < half.size.width; ++x) {
      const std::size_t columns = x + 1 < half.size.width ? 2 : width - 2 * x;
      for (std::size_t channel = 0; channel < channels; ++channel) {
        std::size_t sum = rows * columns / 2;
        for (std::size_t cell = 0; cell < rows * columns; ++cell) {
          sum += level.pixels[((2 * y + cell / columns) * width + 2 * x + cell % columns) * channels + channel];
        }
        half.pixels.push_back(static_cast<std::uint8_t>(sum / (rows * columns)));
      }
    }
  }
  return half;
}

/// From the largest that every device can hold, down to one pixel.
std::vector<Level> levels_of(const Picture& picture) {
  std::vector<Level> levels;
  levels.push_back(premultiplied(picture));
  while (levels.back().pixels.size() > channels) {
    levels.push_back(halved(levels.back()));
  }
  std::erase_if(levels, [](const Level& one) { return std::max(one.size.width, one.size.height) > max_picture_side; });
  return levels;
}

Owned<VkSampler> make_sampler(const Device& device) {
  return device.make(device->vkCreateSampler, device->vkDestroySampler,
                     VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .magFilter = VK_FILTER_LINEAR,
                                         .minFilter = VK_FILTER_LINEAR,
                                         .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .maxLod = VK_LOD_CLAMP_NONE});
}

constexpr VkDescriptorType picture_input_types[] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};

}  // namespace

PictureStore::PictureStore(const Device& device)
    : device_(device),
      sampler_(make_sampler(device)),
      inputs_layout_(make_inputs_layout(device, picture_input_types)) {}

void PictureStore::write(std::span<const Picture> pictures, Scratch& scratch) {
  listed_.clear();
  std::map<PictureKey, Upload> earlier = std::exchange(uploads_, {});
  for (const Picture& picture : pictures) {
    const PictureKey key = key_of(picture);
    if (!uploads_.insert(earlier.extract(key)).inserted) {
      uploads_.emplace(key, upload(picture, scratch));
    }
    listed_.push_back(uploads_.at(key).inputs.handle());
  }
}

PictureStore::Upload PictureStore::upload(const Picture& picture, Scratch& scratch) {
  const std::vector<Level> levels = levels_of(picture);
  Bytes pixels;
  std::vector<VkBufferImageCopy> regions;
  regions.reserve(levels.size());
  for (const Level& level : levels) {
    regions.push_back(
        {.bufferOffset = pixels.size(),
         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, static_cast<std::uint32_t>(regions.size()), 0, 1},
         .imageExtent = {level.size.width, level.size.height, 1}});
    pixels.insert(pixels.end(), level.pixels.begin(), level.pixels.end());
  }
  const Slice staging = scratch.put(pixels);
  for (VkBufferImageCopy& region : regions) {
    region.bufferOffset += staging.offset;
  }

  const auto count = static_cast<std::uint32_t>(levels.size());
  Image image(device_, {.format = VK_FORMAT_R8G8B8A8_UNORM,
                        .size = levels.front().size,
                        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                        .levels = count});
  discard(device_, image.target(), Use::copied_into);
  device_->vkCmdCopyBufferToImage(device_.commands(), staging.buffer, image.target().image,
                                  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, count, regions.data());
  hand_over(device_, image.target(), Use::copied_into, Use::sampled);
  Inputs inputs(device_, *inputs_layout_, picture_input_types);
  inputs.set(0, {*sampler_, image.target().view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
  return {picture, std::move(image), std::move(inputs)};
}

}  // namespace pawl::render
