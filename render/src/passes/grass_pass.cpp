#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t grass_vertex_shader[] = {
#include "shaders/grass.vert.inc"
};
constexpr std::uint32_t grass_fragment_shader[] = {
#include "shaders/grass.frag.inc"
};
constexpr Stream grass_streams[] = {{sizeof(Tuft), VK_VERTEX_INPUT_RATE_INSTANCE, 2}};
constexpr PipelineDef grass_pipeline{.vertex_shader = grass_vertex_shader,
                                     .fragment_shader = grass_fragment_shader,
                                     .streams = grass_streams,
                                     .writes_depth = true};

/// The shader knows a vertex's blade and corner from its index. A plain blade is one straight triangle.
std::vector<std::uint32_t> blades_of(const Settings& settings) {
  constexpr std::uint32_t corners = 5;
  const std::uint32_t blades = settings.level == Quality::high ? 8 : 4;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t foot = 0; foot < corners * blades; foot += corners) {
    if (settings.is_rich()) {
      indices.insert(indices.end(),
                     {foot, foot + 1, foot + 2, foot + 2, foot + 1, foot + 3, foot + 2, foot + 3, foot + 4});
    } else {
      indices.insert(indices.end(), {foot, foot + 1, foot + 4});
    }
  }
  return indices;
}

}  // namespace

void draw_grass(Studio& studio, const DrawList& list) {
  if (!list.tufts.empty()) {
    studio.use(grass_pipeline);
    studio.draw_each(list.tufts, blades_of(list.settings));
  }
}

}  // namespace pawl::render
