#include "gpu/pipeline.hpp"

#include <array>

namespace pawl::render {
namespace {

class Stages {
 public:
  Stages(const Device& device, const PipelineDef& def)
      : constants_{static_cast<std::uint32_t>(entries_.size()), entries_.data(), sizeof def.constants,
                   def.constants.data()} {
    for (std::uint32_t id = 0; id < entries_.size(); ++id) {
      entries_[id] = {id, id * std::uint32_t{sizeof(std::uint32_t)}, sizeof(std::uint32_t)};
    }
    add(device, VK_SHADER_STAGE_VERTEX_BIT, def.vertex_shader);
    if (!def.fragment_shader.empty()) {
      add(device, VK_SHADER_STAGE_FRAGMENT_BIT, def.fragment_shader);
    }
  }

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(stages_.size()); }
  [[nodiscard]] const VkPipelineShaderStageCreateInfo* data() const { return stages_.data(); }

 private:
  void add(const Device& device, VkShaderStageFlagBits stage, std::span<const std::uint32_t> code) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    modules_.push_back(device.make(device->vkCreateShaderModule, device->vkDestroyShaderModule, info));
    stages_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                       .stage = stage,
                       .module = *modules_.back(),
                       .pName = "main",
                       .pSpecializationInfo = &constants_});
  }

  std::array<VkSpecializationMapEntry, std::tuple_size_v<Constants>> entries_{};
  VkSpecializationInfo constants_;
  std::vector<Owned<VkShaderModule>> modules_;
  std::vector<VkPipelineShaderStageCreateInfo> stages_;
};

class VertexInput {
 public:
  VertexInput(std::span<const Stream> streams, std::uint32_t unread_locations) {
    constexpr std::uint32_t vector_bytes = 16;
    for (std::uint32_t binding = 0; binding < streams.size(); ++binding) {
      bindings_.push_back({binding, streams[binding].stride, streams[binding].rate});
      for (std::uint32_t vector = 0; vector < streams[binding].vectors; ++vector) {
        const auto location = static_cast<std::uint32_t>(attributes_.size());
        attributes_.push_back({location, binding, VK_FORMAT_R32G32B32A32_SFLOAT, vector * vector_bytes});
      }
    }
    std::erase_if(attributes_,
                  [&](const auto& attribute) { return (unread_locations >> attribute.location & 1U) != 0; });
  }

  [[nodiscard]] VkPipelineVertexInputStateCreateInfo state() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = static_cast<std::uint32_t>(bindings_.size()),
            .pVertexBindingDescriptions = bindings_.data(),
            .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(attributes_.size()),
            .pVertexAttributeDescriptions = attributes_.data()};
  }

 private:
  std::vector<VkVertexInputBindingDescription> bindings_;
  std::vector<VkVertexInputAttributeDescription> attributes_;
};

VkPipelineRasterizationStateCreateInfo rasterization_of(const PipelineDef& def) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = def.casts_shadows,
          .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
          .depthBiasEnable = def.casts_shadows,
          .depthBiasConstantFactor = -2,
          .depthBiasSlopeFactor = -1.5F,
          .lineWidth = 1};
}

/// The picture's own alpha is left alone, so that a compositor never sees through the window.
VkPipelineColorBlendAttachmentState blending_of(const PipelineDef& def) {
  return {.blendEnable = def.blends || def.filters,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = def.filters ? VK_BLEND_FACTOR_SRC1_COLOR : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                            VK_COLOR_COMPONENT_A_BIT};
}

}  // namespace

Pipeline::Pipeline(const Device& device, VkPipelineLayout layout, const PipelineDef& def) {
  const std::uint32_t colours = def.formats.colour != VK_FORMAT_UNDEFINED ? 1 : 0;
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colours,
                                                .pColorAttachmentFormats = &def.formats.colour,
                                                .depthAttachmentFormat = def.formats.depth};
  const Stages stages(device, def);
  const VertexInput input(def.streams, def.unread_locations);
  const auto input_state = input.state();
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const auto rasterization = rasterization_of(def);
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = def.formats.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = def.formats.depth != VK_FORMAT_UNDEFINED && !def.ignores_depth,
      .depthWriteEnable = def.writes_depth,
      .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const auto blending = blending_of(def);
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = colours,
                                                  .pAttachments = &blending};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE};
  const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                 .dynamicStateCount = def.culls ? 3U : 2U,
                                                 .pDynamicStates = changing.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = stages.count(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input_state,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device->vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "compile the shaders");
  pipeline_ = device.own(pipeline, device->vkDestroyPipeline);
}

void Pipeline::bind(const Device& device) const {
  device->vkCmdBindPipeline(device.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline_);
}

}  // namespace pawl::render
