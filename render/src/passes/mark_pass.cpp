#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t mark_vertex_shader[] = {
#include "shaders/mark.vert.inc"
};
constexpr std::uint32_t mark_fragment_shader[] = {
#include "shaders/mark.frag.inc"
};
constexpr Stream mark_streams[] = {{sizeof(Mark), VK_VERTEX_INPUT_RATE_INSTANCE, 5}};
constexpr PipelineDef mark_pipeline{.vertex_shader = mark_vertex_shader,
                                    .fragment_shader = mark_fragment_shader,
                                    .streams = mark_streams,
                                    .filters = true};

}  // namespace

void draw_marks(Studio& studio, const DrawList& list) {
  if (!list.marks.empty()) {
    studio.use(mark_pipeline);
    studio.draw_each(list.marks, 6);
  }
}

}  // namespace pawl::render
