// The meshes and instances on the device, which the shadow and shape passes both draw.
#pragma once

#include "draw/draw_list.hpp"
#include "gpu/resources.hpp"

namespace pawl::render {

class ShapeBuffers {
 public:
  explicit ShapeBuffers(const Device& device);

  void write(std::span<const ShapeInstance> instances);
  /// At most one call for each mesh, with the pipeline that is bound.
  void draw(const Batches& batches) const;

 private:
  const Device& device_;
  Buffer vertices_;
  Buffer indices_;
  Buffer instances_;
  std::array<MeshStore::Range, mesh_count> ranges_;
};

}  // namespace pawl::render
