#include "passes/studio.hpp"

#include <algorithm>

namespace pawl::render {
namespace {

constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
/// Any device that takes several draws in a call takes this many.
constexpr std::size_t most_draws_in_a_call = 65535;

constexpr auto input_types = [] {
  std::array<VkDescriptorType, binding_count> types{};
  types.fill(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
  types[static_cast<std::size_t>(Binding::scene)] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  types[static_cast<std::size_t>(Binding::surroundings)] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  return types;
}();

Owned<VkPipelineLayout> make_layout(const Device& device, std::array<VkDescriptorSetLayout, 2> inputs) {
  const VkPushConstantRange pass{both_stages, 0, sizeof(PassBlock)};
  return device.make(device->vkCreatePipelineLayout, device->vkDestroyPipelineLayout,
                     VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = inputs.size(),
                                                .pSetLayouts = inputs.data(),
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &pass});
}

Owned<VkSampler> make_clamping_sampler(const Device& device, VkFilter filter, VkBool32 compares) {
  return device.make(device->vkCreateSampler, device->vkDestroySampler,
                     VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .magFilter = filter,
                                         .minFilter = filter,
                                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .compareEnable = compares,
                                         .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL});
}

}  // namespace

Studio::Studio(const Device& device, VkFormat format)
    : device_(device),
      formats_{format, depth_format},
      inputs_layout_(make_inputs_layout(device, input_types)),
      inputs_(device, *inputs_layout_, input_types),
      pictures_(device),
      layout_(make_layout(device, {*inputs_layout_, pictures_.inputs_layout()})),
      nearest_(make_clamping_sampler(device, VK_FILTER_NEAREST, VK_FALSE)),
      linear_(make_clamping_sampler(device, VK_FILTER_LINEAR, VK_FALSE)),
      comparing_(make_clamping_sampler(device, VK_FILTER_LINEAR, VK_TRUE)),
      scene_(device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(SceneBlock)),
      surroundings_(device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(SurroundingsBlock)),
      meshes_(device),
      scratch_(device) {
  inputs_.set(static_cast<std::uint32_t>(Binding::scene), scene_);
  inputs_.set(static_cast<std::uint32_t>(Binding::surroundings), surroundings_);
}

void Studio::begin(const DrawList& list) {
  tally_ = {.lamp_faces = list.lamp_faces.size()};
  formats_.samples = list.settings.is_rich() ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
  constants_ = {static_cast<std::uint32_t>(list.settings.level), list.has_lamps, list.has_water,
                list.settings.water_cells, list.has_ice};
  scene_.write(std::as_bytes(std::span(&list.scene, 1)));
  surroundings_.write(std::as_bytes(std::span(&list.surroundings, 1)));
  scratch_.clear();
  instances_ = scratch_.put(list.instances);
  pictures_.write(list.pictures, scratch_);
  provide_images(list);
  if (list.volume != volume_) {
    volume_ = list.volume;
    upload(*volume_);
  }

  meshes_.prune();
  const auto admit = [&](const Shapes& shapes) {
    meshes_.admit(shapes.opaque);
    meshes_.admit(shapes.pictured);
    meshes_.admit(shapes.glass);
  };
  admit(list.seen);
  std::ranges::for_each(list.casters, admit);
  meshes_.admit(list.mirrored);
  for (const LampFace& face : list.lamp_faces) {
    meshes_.admit(face.casters);
  }
  device_->vkCmdBindDescriptorSets(device_.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 0, 1,
                                   &inputs_.handle(), 0, nullptr);
  push({});
}

void Studio::provide(Binding binding, const ImageDef& def, VkSampler sampler) {
  Slot& slot = slots_[static_cast<std::size_t>(binding)];
  if (!slot.image || slot.def != def) {
    slot.def = def;
    const Target& target = slot.image.emplace(device_, def).target();
    discard(device_, target, Use::sampled);
    inputs_.set(static_cast<std::uint32_t>(binding), {sampler, target.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
  }
}

/// What a level of quality does not use is one pixel large.
void Studio::provide_images(const DrawList& list) {
  constexpr VkImageUsageFlags colour = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags depth = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  constexpr PictureSize unused{1, 1};
  const Settings& settings = list.settings;
  const PictureSize size = list.scene_size;
  const PictureSize half{(size.width + 1) / 2, (size.height + 1) / 2};
  provide(Binding::sun_shadows, {shadow_format, {2 * settings.shadow_texels, 2 * settings.shadow_texels}, depth},
          *comparing_);
  provide(Binding::lamp_shadows, {shadow_format, list.lamp_atlas, depth}, *comparing_);
  provide(Binding::finished, {formats_.colour, size, colour | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}, *linear_);
  provide(Binding::backdrop, {formats_.colour, settings.is_rich() ? size : unused, colour}, *linear_);
  provide(Binding::backdrop_depth, {depth_format, settings.is_rich() ? size : unused, depth}, *nearest_);
  provide(Binding::mirror, {formats_.colour, settings.is_rich() ? half : unused, colour}, *linear_);
  provide(Binding::occlusion, {occlusion_format, settings.darkens_contacts() ? size : unused, colour}, *linear_);
}

void Studio::upload(const Volume& volume) {
  ++tally_.volumes;
  const glm::uvec3 counts = volume.counts;
  const ImageDef def{.format = VK_FORMAT_R8G8B8A8_UNORM,
                     .size = {counts.x, counts.y},
                     .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                     .depth = counts.z};
  const auto fill = [&](Binding binding, const Bytes& texels) {
    provide(binding, def, *linear_);
    const Slice source = scratch_.put(texels);
    const VkBufferImageCopy region{.bufferOffset = source.offset,
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {counts.x, counts.y, counts.z}};
    hand_over(device_, image(binding), Use::sampled, Use::copied_into);
    device_->vkCmdCopyBufferToImage(device_.commands(), source.buffer, image(binding).image,
                                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    hand_over(device_, image(binding), Use::copied_into, Use::sampled);
  };
  fill(Binding::probes_above, volume.above);
  fill(Binding::probes_below, volume.below);
  fill(Binding::probe_walls, volume.walls);
}

const Target& Studio::image(Binding binding) const { return slots_[static_cast<std::size_t>(binding)].image->target(); }

void Studio::use(const PipelineDef& def) { use(def, formats_); }

void Studio::use(const PipelineDef& def, const Formats& formats) {
  PipelineDef variant = def;
  variant.formats = formats;
  variant.constants = constants_;
  pipelines_.try_emplace({&def, constants_, formats.samples}, device_, *layout_, variant).first->second.bind(device_);
}

void Studio::push(const PassBlock& block) const {
  device_->vkCmdPushConstants(device_.commands(), *layout_, both_stages, 0, sizeof block, &block);
}

void Studio::draw(std::span<const Batch> batches) {
  const std::array buffers{meshes_.vertices().handle(), instances_.buffer};
  const std::array<VkDeviceSize, 2> offsets{0, instances_.offset};
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 2, buffers.data(), offsets.data());
  device_->vkCmdBindIndexBuffer(device_.commands(), meshes_.indices().handle(), 0, VK_INDEX_TYPE_UINT32);
  for (const bool two_sided : {false, true}) {
    std::vector<VkDrawIndexedIndirectCommand> draws;
    for (const Batch& batch : batches) {
      if ((batch.surface && batch.surface->two_sided()) == two_sided) {
        draws.push_back(meshes_.command_for(batch));
      }
    }
    for (std::size_t first = 0; first < draws.size(); first += most_draws_in_a_call) {
      const auto run = std::span(draws).subspan(first, std::min(draws.size() - first, most_draws_in_a_call));
      const Slice slice = scratch_.put(std::as_bytes(run));
      device_->vkCmdSetCullMode(device_.commands(), two_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
      device_->vkCmdDrawIndexedIndirect(device_.commands(), slice.buffer, slice.offset,
                                        static_cast<std::uint32_t>(run.size()), sizeof run[0]);
      ++tally_.draw_calls;
    }
  }
}

void Studio::draw_pictured(const Batches& batches) {
  for (auto first = batches.begin(); first != batches.end();) {
    const auto last =
        std::find_if(first, batches.end(), [&](const Batch& batch) { return batch.picture != first->picture; });
    device_->vkCmdBindDescriptorSets(device_.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 1, 1,
                                     &pictures_.inputs_of(first->picture), 0, nullptr);
    draw({first, last});
    first = last;
  }
}

void Studio::cover_screen() {
  device_->vkCmdDraw(device_.commands(), 3, 1, 0, 0);
  ++tally_.draw_calls;
}

void Studio::draw_instances(Slice elements, std::size_t count, std::uint32_t vertices) {
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 1, &elements.buffer, &elements.offset);
  device_->vkCmdDraw(device_.commands(), vertices, static_cast<std::uint32_t>(count), 0, 0);
  ++tally_.draw_calls;
}

void Studio::draw_instances(Slice elements, std::size_t count, const std::vector<std::uint32_t>& indices) {
  const Slice order = scratch_.put(indices);
  device_->vkCmdBindVertexBuffers(device_.commands(), 0, 1, &elements.buffer, &elements.offset);
  device_->vkCmdBindIndexBuffer(device_.commands(), order.buffer, order.offset, VK_INDEX_TYPE_UINT32);
  device_->vkCmdDrawIndexed(device_.commands(), static_cast<std::uint32_t>(indices.size()),
                            static_cast<std::uint32_t>(count), 0, 0, 0);
  ++tally_.draw_calls;
}

}  // namespace pawl::render
