#include "passes/mesh_store.hpp"

namespace pawl::render {

MeshStore::MeshStore(const Device& device) : device_(device) {
  for (std::size_t stock = 0; stock < stock_count; ++stock) {
    stock_[stock].model = model_of(static_cast<Stock>(stock));
  }
  pack();
}

void MeshStore::prune() {
  std::erase_if(surfaces_, [](const auto& entry) { return entry.second.surface.expired(); });
}

void MeshStore::admit(const Batches& batches) {
  for (const Batch& batch : batches) {
    if (batch.surface && !surfaces_.contains(batch.surface.get())) {
      Entry& entry = surfaces_[batch.surface.get()] = {model_of(*batch.surface), batch.surface};
      if (!append(entry)) {
        pack();
      }
    }
  }
}

VkDrawIndexedIndirectCommand MeshStore::command_for(const Batch& batch) const {
  const Entry& entry =
      batch.surface ? surfaces_.at(batch.surface.get()) : stock_[static_cast<std::size_t>(batch.stock)];
  return {
      .indexCount = batch.surface ? 3 * batch.triangles.count : static_cast<std::uint32_t>(entry.model.indices.size()),
      .instanceCount = batch.instances.count,
      .firstIndex = entry.first_index + 3 * batch.triangles.first,
      .vertexOffset = static_cast<std::int32_t>(entry.first_vertex),
      .firstInstance = batch.instances.first};
}

bool MeshStore::append(Entry& entry) {
  const auto& [vertices, indices] = entry.model;
  if ((vertex_count_ + vertices.size()) * sizeof(Vertex) > vertices_->capacity() ||
      (index_count_ + indices.size()) * sizeof(std::uint32_t) > indices_->capacity()) {
    return false;
  }
  vertices_->write_at(vertex_count_ * sizeof(Vertex), std::as_bytes(std::span(vertices)));
  indices_->write_at(index_count_ * sizeof(std::uint32_t), std::as_bytes(std::span(indices)));
  entry.first_vertex = static_cast<std::uint32_t>(std::exchange(vertex_count_, vertex_count_ + vertices.size()));
  entry.first_index = static_cast<std::uint32_t>(std::exchange(index_count_, index_count_ + indices.size()));
  return true;
}

void MeshStore::pack() {
  std::vector<Entry*> entries;
  entries.reserve(stock_.size() + surfaces_.size());
  for (Entry& entry : stock_) {
    entries.push_back(&entry);
  }
  for (auto& [surface, entry] : surfaces_) {
    entries.push_back(&entry);
  }
  std::size_t vertices = 0;
  std::size_t indices = 0;
  for (const Entry* entry : entries) {
    vertices += entry->model.vertices.size();
    indices += entry->model.indices.size();
  }
  vertices_.emplace(device_, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, 2 * vertices * sizeof(Vertex));
  indices_.emplace(device_, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, 2 * indices * sizeof(std::uint32_t));
  vertex_count_ = 0;
  index_count_ = 0;
  for (Entry* entry : entries) {
    append(*entry);
  }
}

}  // namespace pawl::render
