// Draws the interface over a finished scene, at the window's full size.
#pragma once

#include <optional>

#include "gpu/inputs.hpp"
#include "gpu/pipeline.hpp"
#include "interface/interface_list.hpp"

namespace pawl::render {

class InterfacePass {
 public:
  InterfacePass(const Device& device, VkFormat format);

  /// Takes and leaves the target in Use::colour.
  void record(const InterfaceList& list, const Target& target);

 private:
  void upload(const Atlas& atlas);

  const Device& device_;
  Owned<VkSampler> sampler_;
  Owned<VkDescriptorSetLayout> inputs_layout_;
  Inputs inputs_;
  Owned<VkPipelineLayout> layout_;
  Pipeline pipeline_;
  Buffer corners_;
  Buffer indices_;
  Buffer staging_;
  std::shared_ptr<const Atlas> uploaded_;
  std::optional<Image> atlas_;
};

}  // namespace pawl::render
