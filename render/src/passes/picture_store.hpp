// The pictures of items, on the device.
#pragma once

#include <map>

#include "draw/placing.hpp"
#include "gpu/inputs.hpp"
#include "gpu/scratch.hpp"

namespace pawl::render {

class PictureStore {
 public:
  explicit PictureStore(const Device& device);

  /// Of the descriptor set that holds one picture.
  [[nodiscard]] VkDescriptorSetLayout inputs_layout() const { return *inputs_layout_; }

  /// Records the upload of new pictures, and frees those that are not among them.
  void write(std::span<const Picture> pictures, Scratch& scratch);
  /// By its place among those last written.
  [[nodiscard]] const VkDescriptorSet& inputs_of(std::size_t picture) const { return listed_[picture]; }

 private:
  struct Upload {
    /// Keeps the address from being used again.
    Picture source;
    Image image;
    Inputs inputs;
  };

  Upload upload(const Picture& picture, Scratch& scratch);

  const Device& device_;
  Owned<VkSampler> sampler_;
  Owned<VkDescriptorSetLayout> inputs_layout_;
  std::map<PictureKey, Upload> uploads_;
  std::vector<VkDescriptorSet> listed_;
};

}  // namespace pawl::render
