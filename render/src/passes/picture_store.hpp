// The pictures of items, on the device.
#pragma once

#include <map>

#include "gpu/inputs.hpp"
#include "passes/shape_buffers.hpp"

namespace pawl::render {

class PictureStore {
 public:
  explicit PictureStore(const Device& device);

  /// Of the descriptor set that holds one picture.
  [[nodiscard]] VkDescriptorSetLayout inputs_layout() const { return *inputs_layout_; }

  /// Records the upload of new pictures, and frees those that the list lacks.
  void write(const DrawList& list);
  /// Draws each batch with its picture as set 1, with the pipeline that is bound.
  void draw(const Batches& batches, const ShapeBuffers& shapes, VkPipelineLayout layout) const;

 private:
  struct Upload {
    /// Keeps the address from being used again.
    Picture source;
    Image image;
    Inputs inputs;
  };

  Upload upload(const Picture& picture);

  const Device& device_;
  Owned<VkSampler> sampler_;
  Owned<VkDescriptorSetLayout> inputs_layout_;
  std::map<PictureKey, Upload> uploads_;
  /// For each picture of the last list.
  std::vector<VkDescriptorSet> listed_;
  /// What the last list's uploads are copied from.
  std::vector<Buffer> staging_;
};

}  // namespace pawl::render
