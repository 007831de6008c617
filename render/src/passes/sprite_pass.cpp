#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t sprite_vertex_shader[] = {
#include "shaders/sprite.vert.inc"
};
constexpr std::uint32_t sprite_fragment_shader[] = {
#include "shaders/sprite.frag.inc"
};
constexpr Stream sprite_streams[] = {{sizeof(Sprite), VK_VERTEX_INPUT_RATE_INSTANCE, 3}};
constexpr PipelineDef sprite_pipeline{.vertex_shader = sprite_vertex_shader,
                                      .fragment_shader = sprite_fragment_shader,
                                      .streams = sprite_streams,
                                      .blends = true};

}  // namespace

void draw_sprites(Studio& studio, const DrawList& list) {
  if (!list.sprites.empty()) {
    studio.use(sprite_pipeline);
    studio.draw_each(list.sprites, 6);
  }
}

}  // namespace pawl::render
