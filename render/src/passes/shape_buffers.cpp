#include "passes/shape_buffers.hpp"

namespace pawl::render {

ShapeBuffers::ShapeBuffers(const Device& device)
    : device_(device),
      vertices_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      indices_(device, VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
      instances_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT) {
  const MeshStore store = make_meshes();
  vertices_.write(std::as_bytes(std::span(store.vertices)));
  indices_.write(std::as_bytes(std::span(store.indices)));
  ranges_ = store.ranges;
}

void ShapeBuffers::write(std::span<const ShapeInstance> instances) { instances_.write(std::as_bytes(instances)); }

void ShapeBuffers::draw(const Batches& batches) const {
  const std::array buffers{vertices_.handle(), instances_.handle()};
  const std::array<VkDeviceSize, 2> offsets{};
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 2, buffers.data(), offsets.data());
  device_->vkCmdBindIndexBuffer(device_.commands(), indices_.handle(), 0, VK_INDEX_TYPE_UINT32);
  for (std::size_t mesh = 0; mesh < mesh_count; ++mesh) {
    if (batches[mesh].count > 0) {
      device_->vkCmdDrawIndexed(device_.commands(), ranges_[mesh].index_count, batches[mesh].count,
                                ranges_[mesh].first_index, 0, batches[mesh].first);
    }
  }
}

}  // namespace pawl::render
