#include "passes/renderer.hpp"

#include <algorithm>
#include <bit>

#include "passes/passes.hpp"

namespace pawl::render {
namespace {

Quality first_quality(const Device& device, Pace pace) {
  const VkPhysicalDeviceType type = device.properties().deviceType;
  if (pace == Pace::patient || type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) {
    return Quality::high;
  }
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? Quality::low : Quality::medium;
}

}  // namespace

Renderer::Renderer(const Device& device, VkFormat format, Quality quality, Pace pace)
    : quality_(quality == Quality::automatic ? first_quality(device, pace) : quality),
      groundwork_{.bakery = Bakery(pace)},
      studio_(device, format),
      canvas_(device),
      mirror_canvas_(device) {
  if (quality == Quality::automatic && pace == Pace::live) {
    governor_.emplace(quality_);
  }
}

void Renderer::record(const Frame& frame, const Shot& shot, const Target& target) {
  const Device& device = studio_.device();
  if (governor_) {
    governor_->note(device.last_batch().count(), target.size);
    quality_ = governor_->level();
  }
  Settings settings = settings_for(quality_);
  settings.lamp_texels =
      std::min(settings.lamp_texels, std::bit_floor(device.properties().limits.maxImageDimension2D) / faces_per_row);
  const DrawList list = make_draw_list(groundwork_, frame, shot, target.size, settings);
  studio_.begin(list);
  draw_sun_shadows(studio_, list);
  draw_lamp_shadows(studio_, list);
  draw_mirror(studio_, list, mirror_canvas_);

  const bool is_final = list.scene_size == target.size && !list.is_submerged;
  canvas_.begin(studio_.scene_formats(), is_final ? target : studio_.image(Binding::finished));
  draw_solids(list);
  if (!frame.diagram) {
    draw_clear_things(list);
  }
  canvas_.end();

  if (list.is_submerged) {
    blur_dive(studio_, target);
  } else if (!is_final) {
    stretch(studio_, target);
  }
  draw_text(studio_, list, target);
}

void Renderer::draw_solids(const DrawList& list) {
  draw_shapes(studio_, list.seen.opaque, list);
  draw_grass(studio_, list);
  draw_sky(studio_);
  draw_pictures(studio_, list);
  draw_marks(studio_, list);
}

void Renderer::draw_clear_things(const DrawList& list) {
  const Target& backdrop = studio_.image(Binding::backdrop);
  const bool sees_water = !list.water.tops.empty();
  const bool sees_glass = !list.seen.glass.empty();
  if (list.settings.darkens_contacts()) {
    canvas_.snapshot(backdrop, &studio_.image(Binding::backdrop_depth));
    measure_occlusion(studio_);
    canvas_.resume();
    darken_contacts(studio_);
  }
  // Each refracts all that was drawn before it.
  const auto refresh_backdrop = [&](bool with_depth) {
    if (list.settings.is_rich()) {
      canvas_.snapshot(backdrop, with_depth ? &studio_.image(Binding::backdrop_depth) : nullptr);
      canvas_.resume();
    }
  };
  if (sees_water) {
    refresh_backdrop(!list.settings.darkens_contacts());
    draw_water(studio_, list);
  }
  if (sees_glass) {
    refresh_backdrop(!list.settings.darkens_contacts() && !sees_water);
    draw_glass(studio_, list);
  }
  draw_sprites(studio_, list);
}

}  // namespace pawl::render
