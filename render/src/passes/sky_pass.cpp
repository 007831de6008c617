#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t sky_vertex_shader[] = {
#include "shaders/screen.vert.inc"
};
constexpr std::uint32_t sky_fragment_shader[] = {
#include "shaders/sky.frag.inc"
};
constexpr PipelineDef sky_pipeline{.vertex_shader = sky_vertex_shader, .fragment_shader = sky_fragment_shader};

}  // namespace

void draw_sky(Studio& studio) {
  studio.use(sky_pipeline);
  studio.cover_screen();
}

}  // namespace pawl::render
