#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t shape_vertex_shader[] = {
#include "shaders/shape.vert.inc"
};
constexpr std::uint32_t shape_fragment_shader[] = {
#include "shaders/shape.frag.inc"
};
constexpr std::uint32_t diagram_fragment_shader[] = {
#include "shaders/diagram.frag.inc"
};
constexpr PipelineDef shape_pipeline{.vertex_shader = shape_vertex_shader,
                                     .fragment_shader = shape_fragment_shader,
                                     .streams = shape_streams,
                                     .unread_locations = picture_locations,
                                     .culls = true,
                                     .writes_depth = true};
constexpr PipelineDef diagram_pipeline{.vertex_shader = shape_vertex_shader,
                                       .fragment_shader = diagram_fragment_shader,
                                       .streams = shape_streams,
                                       .unread_locations = picture_locations,
                                       .culls = true,
                                       .writes_depth = true};

}  // namespace

void draw_shapes(Studio& studio, const Batches& shapes, const DrawList& list) {
  if (!shapes.empty()) {
    studio.use(list.scene.diagram_distance > 0 ? diagram_pipeline : shape_pipeline);
    studio.draw(shapes);
  }
}

}  // namespace pawl::render
