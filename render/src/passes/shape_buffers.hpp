// The meshes and instances on the device, which the shadow and shape passes both draw.
#pragma once

#include <map>
#include <memory>

#include "draw/draw_list.hpp"
#include "gpu/resources.hpp"

namespace pawl::render {

class ShapeBuffers {
 public:
  explicit ShapeBuffers(const Device& device);

  /// Uploads the instances and any new surfaces, and frees the surfaces that no longer exist.
  void write(const DrawList& list);
  /// One call for each batch, with the pipeline that is bound.
  void draw(const Batches& batches) const;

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
