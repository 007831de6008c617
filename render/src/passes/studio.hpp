// What the passes share: the images that they read and write, the meshes, and their pipelines.
#pragma once

#include "draw/draw_list.hpp"
#include "gpu/scratch.hpp"
#include "passes/canvas.hpp"
#include "passes/mesh_store.hpp"
#include "passes/picture_store.hpp"

namespace pawl::render {

/// The bindings of the shaders' first set. Between passes, each image is in Use::sampled.
enum class Binding : std::uint8_t {
  scene,
  sun_shadows,
  surroundings,
  lamp_shadows,
  probes_above,
  probes_below,
  probe_walls,
  backdrop,
  backdrop_depth,
  mirror,
  occlusion,
  /// The whole scene, if it has yet to be stretched or blurred.
  finished,
};
inline constexpr std::size_t binding_count = 12;

inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
inline constexpr VkFormat occlusion_format = VK_FORMAT_R8_UNORM;
inline constexpr Formats shadow_formats{.depth = shadow_format};

/// What instance.glsl reads.
inline constexpr Stream shape_streams[] = {{sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX, 3},
                                           {sizeof(ShapeInstance), VK_VERTEX_INPUT_RATE_INSTANCE, 8}};
// Locations in those streams.
inline constexpr std::uint32_t normal_location = 1U << 1U;
inline constexpr std::uint32_t gaps_location = 1U << 2U;
inline constexpr std::uint32_t extent_location = 1U << 7U;
inline constexpr std::uint32_t paint_location = 1U << 8U;
inline constexpr std::uint32_t picture_locations = 3U << 9U;

/// The push constants of scene.glsl.
struct PassBlock {
  std::uint32_t part = 0;
  float near_distance = 0;
  float mirror = 0;
};

/// The work that went into one picture.
struct Tally {
  std::size_t draw_calls = 0;
  std::size_t lamp_faces = 0;
  std::size_t volumes = 0;
};

class Studio {
 public:
  /// `format` is that of the pictures.
  Studio(const Device& device, VkFormat format);

  /// Sends the list's meshes, pictures and blocks to the device, and sizes the images for it.
  void begin(const DrawList& list);

  /// Binds a pipeline, compiling it the first time. `def` must be a constant; its formats are the scene's by default.
  void use(const PipelineDef& def);
  void use(const PipelineDef& def, const Formats& formats);
  void push(const PassBlock& block) const;

  // These draw with the pipeline in use.
  /// One call, and another if some are surfaces with two sides, which are never culled.
  void draw(std::span<const Batch> batches);
  /// That, for each run of batches with one picture.
  void draw_pictured(const Batches& batches);
  /// One call, with so many vertices for each element.
  template <typename Element>
  void draw_each(const std::vector<Element>& elements, std::uint32_t vertices) {
    draw_instances(scratch_.put(elements), elements.size(), vertices);
  }
  /// One call, with those indices for each element.
  template <typename Element>
  void draw_each(const std::vector<Element>& elements, const std::vector<std::uint32_t>& indices) {
    draw_instances(scratch_.put(elements), elements.size(), indices);
  }
  /// For screen.vert.
  void cover_screen();

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const Target& image(Binding binding) const;
  [[nodiscard]] const Formats& scene_formats() const { return formats_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  struct Slot {
    ImageDef def{};
    std::optional<Image> image{};
  };

  void provide(Binding binding, const ImageDef& def, VkSampler sampler);
  void provide_images(const DrawList& list);
  void upload(const Volume& volume);
  void draw_instances(Slice elements, std::size_t count, std::uint32_t vertices);
  void draw_instances(Slice elements, std::size_t count, const std::vector<std::uint32_t>& indices);

  const Device& device_;
  Formats formats_;
  // Every pass shares one set of inputs. A picture is a second set.
  Owned<VkDescriptorSetLayout> inputs_layout_;
  Inputs inputs_;
  PictureStore pictures_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkSampler> nearest_;
  Owned<VkSampler> linear_;
  Owned<VkSampler> comparing_;
  Buffer scene_;
  Buffer surroundings_;
  std::array<Slot, binding_count> slots_;
  std::shared_ptr<const Volume> volume_;
  MeshStore meshes_;
  Scratch scratch_;
  Slice instances_;
  Constants constants_{};
  std::map<std::tuple<const PipelineDef*, Constants, VkSampleCountFlagBits>, Pipeline> pipelines_;
  Tally tally_;
};

}  // namespace pawl::render
