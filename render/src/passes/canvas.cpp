#include "passes/canvas.hpp"

namespace pawl::render {

void Canvas::begin(const Formats& formats, const Target& result) {
  result_ = result;
  const bool multisampled = formats.samples != VK_SAMPLE_COUNT_1_BIT;
  if (!depth_ || depth_->target().size != result.size || samples_.has_value() != multisampled) {
    depth_.reset();
    samples_.reset();
    if (multisampled) {
      samples_.emplace(device_,
                       ImageDef{formats.colour, result.size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, formats.samples});
    }
    depth_.emplace(device_,
                   ImageDef{formats.depth, result.size, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, formats.samples});
  }
  const Target& drawn = samples_ ? samples_->target() : result;
  discard(device_, drawn, Use::colour);
  discard(device_, depth_->target(), Use::depth);
  const auto colour = attachment(drawn, VK_ATTACHMENT_LOAD_OP_CLEAR);
  const auto depth = attachment(depth_->target(), VK_ATTACHMENT_LOAD_OP_CLEAR);
  begin_rendering(device_, result.size, &colour, &depth);
}

void Canvas::snapshot(const Target& colour, const Target* depth) const {
  device_->vkCmdEndRendering(device_.commands());
  resolve(colour, depth);
  hand_over(device_, colour, Use::colour, Use::sampled);
  if (depth != nullptr) {
    hand_over(device_, *depth, Use::depth, Use::sampled);
  }
}

void Canvas::resume() const {
  hand_over(device_, samples_->target(), Use::colour, Use::colour);
  hand_over(device_, depth_->target(), Use::depth, Use::depth);
  const auto colour = attachment(samples_->target(), VK_ATTACHMENT_LOAD_OP_LOAD);
  const auto depth = attachment(depth_->target(), VK_ATTACHMENT_LOAD_OP_LOAD);
  begin_rendering(device_, result_.size, &colour, &depth);
}

void Canvas::end() const {
  device_->vkCmdEndRendering(device_.commands());
  if (samples_) {
    resolve(result_, nullptr);
  }
}

void Canvas::resolve(const Target& colour, const Target* depth) const {
  const auto resolving = [&](const Image& from, const Target& into, Use use, VkResolveModeFlagBits mode) {
    hand_over(device_, from.target(), use, use);
    discard(device_, into, use);
    VkRenderingAttachmentInfo info = attachment(from.target(), VK_ATTACHMENT_LOAD_OP_LOAD);
    info.resolveMode = mode;
    info.resolveImageView = into.view;
    info.resolveImageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    return info;
  };
  const auto colours = resolving(*samples_, colour, Use::colour, VK_RESOLVE_MODE_AVERAGE_BIT);
  VkRenderingAttachmentInfo depths{};
  if (depth != nullptr) {
    depths = resolving(*depth_, *depth, Use::depth, VK_RESOLVE_MODE_SAMPLE_ZERO_BIT);
  }
  begin_rendering(device_, result_.size, &colours, depth != nullptr ? &depths : nullptr);
  device_->vkCmdEndRendering(device_.commands());
}

}  // namespace pawl::render
