#include "passes/shape_buffers.hpp"

namespace pawl::render {
namespace {

constexpr std::size_t page_bytes = std::size_t{1} << 20;
constexpr VkBufferUsageFlags page_usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;

}  // namespace

ShapeBuffers::ShapeBuffers(const Device& device)
    : device_(device), instances_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT) {
  for (std::size_t stock = 0; stock < stock_count; ++stock) {
    stock_[stock] = upload(model_of(static_cast<Stock>(stock)));
  }
}

void ShapeBuffers::write(const DrawList& list) {
  instances_.write(std::as_bytes(std::span(list.instances)));
  std::erase_if(surfaces_, [](const auto& entry) { return entry.second.surface.expired(); });
  upload_surfaces(list.seen);
  upload_surfaces(list.pictured);
  upload_surfaces(list.glass);
  for (std::size_t cascade = 0; cascade < cascade_count; ++cascade) {
    upload_surfaces(list.casters[cascade]);
    upload_surfaces(list.pictured_casters[cascade]);
  }
}

void ShapeBuffers::upload_surfaces(const Batches& batches) {
  for (const Batch& batch : batches) {
    if (batch.surface && !surfaces_.contains(batch.surface.get())) {
      surfaces_.emplace(batch.surface.get(), upload(model_of(*batch.surface))).first->second.surface = batch.surface;
    }
  }
}

ShapeBuffers::Upload ShapeBuffers::upload(const Model& model) {
  const auto vertices = std::as_bytes(std::span(model.vertices));
  const auto indices = std::as_bytes(std::span(model.indices));
  const std::size_t bytes = vertices.size() + indices.size();
  std::shared_ptr<Buffer> page;
  std::size_t start = 0;
  if (bytes > page_bytes) {
    page = std::make_shared<Buffer>(device_, page_usage, bytes);
  } else {
    if (!open_page_ || page_used_ + bytes > page_bytes) {
      open_page_ = std::make_shared<Buffer>(device_, page_usage, page_bytes);
      page_used_ = 0;
    }
    page = open_page_;
    start = std::exchange(page_used_, page_used_ + bytes);
  }
  page->write_at(start, vertices);
  page->write_at(start + vertices.size(), indices);
  return {page, start, start + vertices.size(), static_cast<std::uint32_t>(model.indices.size())};
}

void ShapeBuffers::draw(std::span<const Batch> batches, VkCullModeFlags culled) const {
  for (const Batch& batch : batches) {
    const Upload& model =
        batch.surface ? surfaces_.at(batch.surface.get()) : stock_[static_cast<std::size_t>(batch.stock)];
    const std::array buffers{model.page->handle(), instances_.handle()};
    const std::array<VkDeviceSize, 2> offsets{model.vertices, 0};
    const bool two_sided = batch.surface && batch.surface->two_sided();
    device_->vkCmdSetCullMode(device_.commands(), two_sided ? VkCullModeFlags{VK_CULL_MODE_NONE} : culled);
    device_->vkCmdBindVertexBuffers(device_.commands(), 0, 2, buffers.data(), offsets.data());
    device_->vkCmdBindIndexBuffer(device_.commands(), model.page->handle(), model.indices, VK_INDEX_TYPE_UINT32);
    device_->vkCmdDrawIndexed(device_.commands(), batch.surface ? 3 * batch.triangles.count : model.index_count,
                              batch.instances.count, 3 * batch.triangles.first, 0, batch.instances.first);
  }
}

}  // namespace pawl::render
