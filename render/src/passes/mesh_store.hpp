// Every mesh in one buffer of vertices and one of indices, so that one call can draw any mixture of them.
#pragma once

#include <map>
#include <memory>

#include "draw/batches.hpp"
#include "gpu/resources.hpp"

namespace pawl::render {

class MeshStore {
 public:
  explicit MeshStore(const Device& device);

  /// Forgets the surfaces that no longer exist.
  void prune();
  /// Uploads the surfaces that are new. The buffers may change, so this comes before any drawing.
  void admit(const Batches& batches);

  /// For a batch that was admitted.
  [[nodiscard]] VkDrawIndexedIndirectCommand command_for(const Batch& batch) const;
  [[nodiscard]] const Buffer& vertices() const { return *vertices_; }
  [[nodiscard]] const Buffer& indices() const { return *indices_; }

 private:
  struct Entry {
    /// Kept for when the buffers are packed again.
    Model model;
    std::weak_ptr<const Surface> surface{};
    std::uint32_t first_vertex = 0;
    std::uint32_t first_index = 0;
  };

  /// False if there is no room.
  bool append(Entry& entry);
  /// Into new buffers, without the gaps and with room to spare.
  void pack();

  const Device& device_;
  std::array<Entry, stock_count> stock_;
  std::map<const Surface*, Entry> surfaces_;
  std::optional<Buffer> vertices_;
  std::optional<Buffer> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
};

}  // namespace pawl::render
