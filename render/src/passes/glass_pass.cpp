#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t glass_vertex_shader[] = {
#include "shaders/shape.vert.inc"
};
constexpr std::uint32_t glass_fragment_shader[] = {
#include "shaders/glass.frag.inc"
};
constexpr std::uint32_t refraction_fragment_shader[] = {
#include "shaders/refraction.frag.inc"
};
constexpr PipelineDef refraction_pipeline{.vertex_shader = glass_vertex_shader,
                                          .fragment_shader = refraction_fragment_shader,
                                          .streams = shape_streams,
                                          .unread_locations = picture_locations,
                                          .culls = true,
                                          .blends = true};
constexpr PipelineDef glass_pipeline{.vertex_shader = glass_vertex_shader,
                                     .fragment_shader = glass_fragment_shader,
                                     .streams = shape_streams,
                                     .unread_locations = picture_locations,
                                     .culls = true,
                                     .filters = true};

}  // namespace

// All glass shifts the backdrop before any of it tints, so that one pane still darkens another.
void draw_glass(Studio& studio, const DrawList& list) {
  if (list.seen.glass.empty()) {
    return;
  }
  if (list.settings.is_rich()) {
    studio.use(refraction_pipeline);
    studio.draw(list.seen.glass);
  }
  studio.use(glass_pipeline);
  studio.draw(list.seen.glass);
}

}  // namespace pawl::render
