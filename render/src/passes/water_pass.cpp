#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t water_vertex_shader[] = {
#include "shaders/water.vert.inc"
};
constexpr std::uint32_t water_fragment_shader[] = {
#include "shaders/water.frag.inc"
};
constexpr Stream water_streams[] = {{sizeof(WaterTile), VK_VERTEX_INPUT_RATE_INSTANCE, 2}};
constexpr std::uint32_t indices_per_cell = 6;

/// Row by row. The shader knows a vertex's place from its index.
std::vector<std::uint32_t> grid_of(std::uint32_t cells) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
    const std::uint32_t here = cell + cell / cells;
    const std::uint32_t below = here + cells + 1;
    indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
  }
  return indices;
}

}  // namespace

WaterPass::WaterPass(const Device& device, VkPipelineLayout layout, const Formats& formats, const Settings& quality)
    : device_(device),
      cells_(quality.water_cells),
      grid_(device, VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
      tops_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      sides_(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      pipeline_(device, layout,
                {.vertex_shader = water_vertex_shader,
                 .fragment_shader = water_fragment_shader,
                 .vertex_constant = cells_,
                 .fragment_constant = quality.shadow_taps,
                 .streams = water_streams,
                 .formats = formats,
                 .culls = true,
                 .blends = true}) {
  const std::vector<std::uint32_t> grid = grid_of(cells_);
  grid_.write(std::as_bytes(std::span(grid)));
}

void WaterPass::record(const DrawList& list) {
  if (list.water.tops.empty()) {
    return;
  }
  pipeline_.bind(device_);
  device_->vkCmdBindIndexBuffer(device_.commands(), grid_.handle(), 0, VK_INDEX_TYPE_UINT32);
  draw(list.water.tops, tops_, cells_, VK_CULL_MODE_NONE);
  // A side is seen only from outside, so a pool's wall always hides it.
  draw(list.water.sides, sides_, 1, VK_CULL_MODE_BACK_BIT);
}

void WaterPass::draw(const std::vector<WaterTile>& tiles, Buffer& buffer, std::uint32_t rows,
                     VkCullModeFlags culled) const {
  buffer.write(std::as_bytes(std::span(tiles)));
  const VkDeviceSize offset = 0;
  device_->vkCmdSetCullMode(device_.commands(), culled);
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 1, &buffer.handle(), &offset);
  device_->vkCmdDrawIndexed(device_.commands(), indices_per_cell * cells_ * rows,
                            static_cast<std::uint32_t>(tiles.size()), 0, 0, 0);
}

}  // namespace pawl::render
