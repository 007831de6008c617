#include "gpu/inputs.hpp"

namespace pawl::render {

Owned<VkDescriptorSetLayout> make_inputs_layout(const Device& device, InputTypes types) {
  std::vector<VkDescriptorSetLayoutBinding> bindings(types.size());
  for (std::uint32_t binding = 0; binding < types.size(); ++binding) {
    bindings[binding] = {binding, types[binding], 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
  }
  return device.make(device->vkCreateDescriptorSetLayout, device->vkDestroyDescriptorSetLayout,
                     VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                     .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                                     .pBindings = bindings.data()});
}

Inputs::Inputs(const Device& device, VkDescriptorSetLayout layout, InputTypes types) : device_(device) {
  std::vector<VkDescriptorPoolSize> sizes;
  sizes.reserve(types.size());
  for (const VkDescriptorType type : types) {
    sizes.push_back({type, 1});
  }
  pool_ = device.make(device->vkCreateDescriptorPool, device->vkDestroyDescriptorPool,
                      VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = 1,
                                                 .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                                 .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = *pool_,
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  check(device->vkAllocateDescriptorSets(device.handle(), &info, &set_), "describe the shaders' inputs");
}

void Inputs::set(std::uint32_t binding, const Buffer& buffer) const {
  const VkDescriptorBufferInfo whole{buffer.handle(), 0, VK_WHOLE_SIZE};
  write({.dstBinding = binding, .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .pBufferInfo = &whole});
}

void Inputs::set(std::uint32_t binding, const VkDescriptorImageInfo& image) const {
  write({.dstBinding = binding, .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = &image});
}

void Inputs::write(VkWriteDescriptorSet change) const {
  change.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  change.dstSet = set_;
  change.descriptorCount = 1;
  device_->vkUpdateDescriptorSets(device_.handle(), 1, &change, 0, nullptr);
}

}  // namespace pawl::render
