// The meshes and instances on the device, which several passes draw.
#pragma once

#include <map>
#include <memory>

#include "draw/draw_list.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/resources.hpp"

namespace pawl::render {

// What instance.glsl reads, without and with a picture.
inline constexpr Stream shape_streams[] = {{sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX, 3},
                                           {sizeof(ShapeInstance), VK_VERTEX_INPUT_RATE_INSTANCE, 5}};
inline constexpr Stream picture_streams[] = {shape_streams[0],
                                             {sizeof(ShapeInstance), VK_VERTEX_INPUT_RATE_INSTANCE, 7}};
// Locations in those streams.
inline constexpr std::uint32_t normal_location = 1U << 1U;
inline constexpr std::uint32_t gaps_location = 1U << 2U;
inline constexpr std::uint32_t paint_location = 1U << 7U;

class ShapeBuffers {
 public:
  explicit ShapeBuffers(const Device& device);

  /// Uploads the instances and any new surfaces, and frees the surfaces that no longer exist.
  void write(const DrawList& list);
  /// One call for each batch, with the pipeline that is bound. A surface with two sides is never culled.
  void draw(std::span<const Batch> batches, VkCullModeFlags culled = VK_CULL_MODE_BACK_BIT) const;

 private:
  /// Small models share a buffer, since a device may allow as few as 4,096 allocations.
  struct Upload {
    std::shared_ptr<Buffer> page;
    VkDeviceSize vertices = 0;
    VkDeviceSize indices = 0;
    std::uint32_t index_count = 0;
    std::weak_ptr<const Surface> surface{};
  };

  Upload upload(const Model& model);
  void upload_surfaces(const Batches& batches);

  const Device& device_;
  Buffer instances_;
  std::shared_ptr<Buffer> open_page_;
  std::size_t page_used_ = 0;
  std::array<Upload, stock_count> stock_;
  std::map<const Surface*, Upload> surfaces_;
};

}  // namespace pawl::render
