#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "view/viewpoint.hpp"

namespace pawl {
namespace {

using namespace render;
using Subjects = std::vector<const Item*>;

/// How much of the picture the subjects take up.
constexpr float fill = 0.8F;
/// A stray is this many times farther from the middle than four fifths of the subjects are.
constexpr float stray_ratio = 1.4F;
constexpr float stray_player_ratio = 4;
/// How many lines of sight are tried for each angle.
constexpr std::size_t sight_lines = 16;

Subjects subjects_of(const Frame& frame) {
  const bool only_scenery = std::ranges::all_of(frame.items, &Item::scenery);
  Subjects subjects;
  for (const Item& item : frame.items) {
    if (only_scenery || !item.scenery) {
      subjects.push_back(&item);
    }
  }
  return subjects;
}

/// The value that has `rank` others below it.
template <typename Measure>
auto ranked(const Subjects& subjects, std::size_t rank, Measure measure) {
  std::vector<decltype(measure(subjects[0]))> values(subjects.size());
  std::ranges::transform(subjects, values.begin(), measure);
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
  return values[rank];
}

Vector3 middle_of(const Subjects& subjects) {
  Vector3 middle;
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] = ranked(subjects, subjects.size() / 2, [&](const Item* item) { return item->pose.position[axis]; });
  }
  return middle;
}

/// Keeps a ball about the middle, grown by whatever touches it, so that the top of a tall stack is no stray.
void drop_strays(Subjects& subjects, const Vector3& middle, std::span<const Player> players) {
  const auto distance = [&](const Item* item) { return length(to_float(item->pose.position - middle)); };
  const auto nearest = [&](const Item* item) { return distance(item) - length(half_size_of(*item)); };
  const auto farthest = [&](const Item* item) { return distance(item) + length(half_size_of(*item)); };
  const float usual = ranked(subjects, subjects.size() * 4 / 5, farthest);

  std::vector<std::pair<float, float>> spans;
  for (const Item* item : subjects) {
    spans.emplace_back(nearest(item), farthest(item));
  }
  std::ranges::sort(spans);
  float limit = stray_ratio * usual;
  for (const auto& [from, to] : spans) {
    limit = from <= limit ? std::max(limit, to) : limit;
  }
  std::erase_if(subjects, [&](const Item* item) {
    return nearest(item) > limit && (nearest(item) > stray_player_ratio * usual ||
                                     std::ranges::find(players, item->id, &Player::item) == players.end());
  });
}

/// Three-quarter views show depth best. Take the one that faces the subjects' longer side.
float yaw_for(const Subjects& subjects, const Vector3& middle) {
  glm::vec3 scatter(0);
  for (const Item* item : subjects) {
    const glm::vec3 offset = to_float(item->pose.position - middle);
    scatter += offset * offset;
  }
  return scatter.z > 2 * scatter.x ? 1.1F : 0.45F;
}

/// Slides each side of the view inwards until it touches a corner. The camera stands where opposite sides meet.
Camera fit(const Subjects& subjects, const Vector3& middle, glm::vec2 spread, float yaw, float pitch) {
  const Axes axes(yaw, pitch);
  glm::vec2 high(std::numeric_limits<float>::lowest());
  glm::vec2 low(std::numeric_limits<float>::max());
  for (const Item* item : subjects) {
    const glm::vec3 centre = to_float(item->pose.position - middle);
    const glm::quat rotation = to_float(item->pose.rotation);
    const glm::vec3 half_size = half_size_of(*item);
    for (unsigned corner = 0; corner < 8; ++corner) {
      const glm::vec3 sign = 2.0F * glm::vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) - 1.0F;
      const glm::vec3 place = axes.measure(centre + rotation * (sign * half_size));
      high = max(high, glm::vec2(place) - spread * place.z);
      low = min(low, glm::vec2(place) + spread * place.z);
    }
  }
  const glm::vec2 across = 0.5F * (high + low);
  const glm::vec2 back = 0.5F * (high - low) / spread;
  const glm::vec3 offset = across.x * axes.right + across.y * axes.up - std::max(back.x, back.y) * axes.forward;
  return {middle + to_fixed(offset), to_fixed(yaw), to_fixed(pitch)};
}

std::size_t count_hidden(const Frame& frame, const Subjects& subjects, const Camera& camera) {
  std::size_t hidden = 0;
  for (std::size_t line = 0; line < sight_lines; ++line) {
    const Vector3& start = subjects[line * subjects.size() / sight_lines]->pose.position;
    hidden += clear_share(frame, start, to_float(camera.position - start)) < 1 ? 1U : 0U;
  }
  return hidden;
}

}  // namespace

Camera overview(const Frame& frame, PictureSize size) {
  Subjects subjects = subjects_of(frame);
  if (subjects.empty()) {
    return {.position = {0, 2, 8}};
  }
  const Vector3 middle = middle_of(subjects);
  drop_strays(subjects, middle, frame.players);
  const float yaw = yaw_for(subjects, middle);

  // Climb until walls hide little. Under a roof nothing helps, and the lowest view stands.
  Camera best;
  std::size_t least_hidden = sight_lines + 1;
  for (const float pitch : {-0.42F, -0.65F, -0.9F, -1.3F}) {
    const Camera camera = fit(subjects, middle, fill * spread_of(size), yaw, pitch);
    const std::size_t hidden = count_hidden(frame, subjects, camera);
    if (hidden < least_hidden) {
      best = camera;
      least_hidden = hidden;
    }
    if (hidden <= sight_lines / 4) {
      break;
    }
  }
  return best;
}

}  // namespace pawl
