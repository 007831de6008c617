#include "scene/picture_file.hpp"

#include <cstdlib>
#include <memory>

#include "scene/files.hpp"
#include "scene/scene_tuning.hpp"

namespace pawl::scene {
namespace {

/// A PNG may inflate to far more than its header promises, and the decoder would keep doubling its buffer.
constexpr std::size_t max_buffer_bytes = std::size_t{64} << 20;

void* resize_buffer(void* buffer, std::size_t size) {
  return size > max_buffer_bytes ? nullptr : std::realloc(buffer, size);
}

}  // namespace
}  // namespace pawl::scene

// Static, because a program may have its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC(buffer, size) pawl::scene::resize_buffer(buffer, size)
#define STBI_FREE(buffer) std::free(buffer)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#include <stb_image.h>
#pragma GCC diagnostic pop

namespace pawl::scene {

Picture read_picture(const std::filesystem::path& path, std::uint32_t longest_side, std::size_t most_pixels) {
  constexpr int channels = 4;
  const auto refusal = [&](const std::string& cause) { return InputError(name_of(path) + ": " + cause); };
  const std::string bytes = read_file(path, "picture", limits::picture_file_bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int file_channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &file_channels) == 0 || width <= 0 || height <= 0) {
    throw refusal("this is not a PNG or a GIF");
  }
  Picture picture{.width = static_cast<std::uint32_t>(width), .height = static_cast<std::uint32_t>(height)};
  const std::size_t count = std::size_t{picture.width} * picture.height;
  if (picture.width > longest_side || picture.height > longest_side || count > most_pixels) {
    throw refusal("the picture is " + std::to_string(width) + " by " + std::to_string(height) +
                  " pixels, and there is room for " + std::to_string(most_pixels) + " more, with no side over " +
                  std::to_string(longest_side));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &file_channels, channels), stbi_image_free);
  if (!pixels) {
    throw refusal("the picture is damaged");
  }
  picture.pixels = Bytes(pixels.get(), pixels.get() + count * channels);
  return picture;
}

}  // namespace pawl::scene
