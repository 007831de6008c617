#include "passes/passes.hpp"

namespace pawl::render {
namespace {

constexpr std::uint32_t sky_vertex_shader[] = {
#include "shaders/sky.vert.inc"
};
constexpr std::uint32_t sky_fragment_shader[] = {
#include "shaders/sky.frag.inc"
};

}  // namespace

SkyPass::SkyPass(const Device& device, VkPipelineLayout layout, const Formats& formats)
    : device_(device),
      pipeline_(device, layout,
                {.vertex_shader = sky_vertex_shader, .fragment_shader = sky_fragment_shader, .formats = formats}) {}

void SkyPass::record() const {
  pipeline_.bind(device_);
  device_->vkCmdDraw(device_.commands(), 3, 1, 0, 0);
}

}  // namespace pawl::render
