// The buffers and images that shaders read.
#pragma once

#include "gpu/resources.hpp"

namespace pawl::render {

/// The type of each binding, in order.
using InputTypes = std::span<const VkDescriptorType>;

Owned<VkDescriptorSetLayout> make_inputs_layout(const Device& device, InputTypes types);

/// One descriptor set.
class Inputs {
 public:
  Inputs(const Device& device, VkDescriptorSetLayout layout, InputTypes types);

  /// A uniform block.
  void set(std::uint32_t binding, const Buffer& buffer) const;
  void set(std::uint32_t binding, const VkDescriptorImageInfo& image) const;

  [[nodiscard]] const VkDescriptorSet& handle() const { return set_; }

 private:
  void write(VkWriteDescriptorSet change) const;

  const Device& device_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace pawl::render
