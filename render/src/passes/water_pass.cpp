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
constexpr PipelineDef water_pipeline{.vertex_shader = water_vertex_shader,
                                     .fragment_shader = water_fragment_shader,
                                     .streams = water_streams,
                                     .culls = true,
                                     .filters = true};

/// Row by row. The shader knows a vertex's place from its index.
std::vector<std::uint32_t> grid_of(std::uint32_t cells, std::uint32_t rows) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t cell = 0; cell < rows * cells; ++cell) {
    const std::uint32_t here = cell + cell / cells;
    const std::uint32_t below = here + cells + 1;
    indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
  }
  return indices;
}

}  // namespace

void draw_water(Studio& studio, const DrawList& list) {
  if (list.water.tops.empty()) {
    return;
  }
  const Device& device = studio.device();
  const std::uint32_t cells = list.settings.water_cells;
  studio.use(water_pipeline);
  device->vkCmdSetCullMode(device.commands(), VK_CULL_MODE_NONE);
  studio.draw_each(list.water.tops, grid_of(cells, cells));
  // A side is seen only from outside, so a pool's wall always hides it.
  device->vkCmdSetCullMode(device.commands(), VK_CULL_MODE_BACK_BIT);
  studio.draw_each(list.water.sides, grid_of(cells, 1));
}

}  // namespace pawl::render
