// Culls what is placed, and sorts what remains by its mesh.
#pragma once

#include <functional>

#include "draw/placing.hpp"

namespace pawl::render {

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Instances of a stock mesh, or of some of a surface's triangles. One call draws any number of batches.
struct Batch {
  Run instances{};
  Stock stock = Stock::box;
  std::shared_ptr<const Surface> surface{};
  Run triangles{};
  /// For pictured batches: a place in DrawList::pictures.
  std::size_t picture = 0;
};
using Batches = std::vector<Batch>;

/// Gives the pixels per metre for a ball, or 0 to leave it out.
using Detail = std::function<float(glm::vec3 offset, float radius)>;

// Both append to `instances`.
Batches batch_by_mesh(std::span<const Placed> placed, const Detail& detail, std::vector<ShapeInstance>& instances);
/// Keeps the order, so only neighbours with one mesh and one picture share a batch.
Batches batch_in_order(std::span<const Placed> placed, const Detail& detail, std::vector<ShapeInstance>& instances);

}  // namespace pawl::render
