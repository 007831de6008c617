#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t picture_vertex_shader[] = {
#include "shaders/picture.vert.inc"
};
constexpr std::uint32_t picture_fragment_shader[] = {
#include "shaders/picture.frag.inc"
};
constexpr PipelineDef picture_pipeline{.vertex_shader = picture_vertex_shader,
                                       .fragment_shader = picture_fragment_shader,
                                       .streams = shape_streams,
                                       .unread_locations = gaps_location | extent_location,
                                       .culls = true,
                                       .writes_depth = true,
                                       .blends = true};

}  // namespace

void draw_pictures(Studio& studio, const DrawList& list) {
  if (!list.seen.pictured.empty()) {
    studio.use(picture_pipeline);
    studio.draw_pictured(list.seen.pictured);
  }
}

}  // namespace pawl::render
