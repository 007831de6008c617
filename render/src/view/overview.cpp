#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "view/figures.hpp"

namespace pawl {
namespace {

using namespace render;
using Subjects = std::vector<const Prop*>;

/// How much of the picture the subjects take up.
constexpr float fill = 0.8F;
/// A stray is this many times farther from the middle than four fifths of the subjects are.
constexpr float stray_ratio = 1.4F;
constexpr float stray_player_ratio = 4;
/// How many lines of sight are tried for each angle.
constexpr std::size_t sight_lines = 16;

template <typename Predicate>
Subjects those_of(Props props, Predicate wanted) {
  Subjects subjects;
  for (const Prop& prop : props) {
    if (wanted(prop)) {
      subjects.push_back(&prop);
    }
  }
  return subjects;
}

/// What moves and is still on the level. Once all of it has fallen off: the level, and what is only just below it.
Subjects subjects_of(Props props) {
  const Subjects level = those_of(props, [](const Prop& prop) { return prop.item->scenery; });
  if (level.empty()) {
    return those_of(props, [](const Prop& /*prop*/) { return true; });
  }
  const auto height = [&](const Prop& prop) { return to_float(prop.centre.y - level[0]->centre.y); };
  float underside = 0;
  float radius = 0;
  for (const Prop* prop : level) {
    underside = std::min(underside, height(*prop) - prop->half_height());
    radius = std::max(radius, prop->radius());
  }
  const auto fall = [&](const Prop& prop) { return underside - height(prop) - prop.half_height(); };
  Subjects subjects = those_of(props, [&](const Prop& prop) { return !prop.item->scenery && fall(prop) <= 0; });
  if (subjects.empty()) {
    return those_of(props, [&](const Prop& prop) { return fall(prop) <= radius / 2; });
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
    middle[axis] = ranked(subjects, subjects.size() / 2, [&](const Prop* prop) { return prop->centre[axis]; });
  }
  return middle;
}

/// Keeps a ball about the middle, grown by whatever touches it, so that the top of a tall stack is no stray.
void drop_strays(Subjects& subjects, const Vector3& middle, std::span<const Player> players) {
  const auto distance = [&](const Prop* prop) { return length(to_float(prop->centre - middle)); };
  const auto nearest = [&](const Prop* prop) { return distance(prop) - prop->radius(); };
  const auto farthest = [&](const Prop* prop) { return distance(prop) + prop->radius(); };
  const float usual = ranked(subjects, subjects.size() * 4 / 5, farthest);

  std::vector<std::pair<float, float>> spans;
  for (const Prop* prop : subjects) {
    spans.emplace_back(nearest(prop), farthest(prop));
  }
  std::ranges::sort(spans);
  float limit = stray_ratio * usual;
  for (const auto& [from, to] : spans) {
    limit = from <= limit ? std::max(limit, to) : limit;
  }
  std::erase_if(subjects, [&](const Prop* prop) {
    return nearest(prop) > limit && (nearest(prop) > stray_player_ratio * usual ||
                                     std::ranges::find(players, prop->item->id, &Player::item) == players.end());
  });
}

/// Three-quarter views show depth best. Take the one that faces the subjects' longer side.
float yaw_for(const Subjects& subjects, const Vector3& middle) {
  glm::vec3 scatter(0);
  for (const Prop* prop : subjects) {
    const glm::vec3 offset = to_float(prop->centre - middle);
    scatter += offset * offset;
  }
  return scatter.z > 2 * scatter.x ? 1.1F : 0.45F;
}

/// Slides each side of the view inwards until it touches a corner. The camera stands where opposite sides meet.
Camera fit(const Subjects& subjects, const Vector3& middle, glm::vec2 spread, float yaw, float pitch) {
  const Axes axes(yaw, pitch);
  glm::vec2 high(std::numeric_limits<float>::lowest());
  glm::vec2 low(std::numeric_limits<float>::max());
  for (const Prop* prop : subjects) {
    const glm::vec3 centre = to_float(prop->centre - middle);
    for (unsigned corner = 0; corner < 8; ++corner) {
      const glm::vec3 sign = 2.0F * glm::vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) - 1.0F;
      const glm::vec3 place = axes.measure(centre + prop->rotation * (sign * prop->figure.half_size));
      high = max(high, glm::vec2(place) - spread * place.z);
      low = min(low, glm::vec2(place) + spread * place.z);
    }
  }
  const glm::vec2 across = 0.5F * (high + low);
  const glm::vec2 back = 0.5F * (high - low) / spread;
  const glm::vec3 offset = across.x * axes.right + across.y * axes.up - std::max(back.x, back.y) * axes.forward;
  return {middle + to_fixed(offset), to_fixed(yaw), to_fixed(pitch)};
}

std::size_t count_hidden(Props props, const Subjects& subjects, const Camera& camera) {
  std::size_t hidden = 0;
  for (std::size_t line = 0; line < sight_lines; ++line) {
    const Vector3& start = subjects[line * subjects.size() / sight_lines]->centre;
    hidden += clear_share(props, start, to_float(camera.position - start)) < 1 ? 1U : 0U;
  }
  return hidden;
}

}  // namespace

Camera overview(const Frame& frame, PictureSize size) {
  return overview_of(Figures().props_of(frame), frame.players, size);
}

Camera render::overview_of(Props props, std::span<const Player> players, PictureSize size) {
  Subjects subjects = subjects_of(props);
  if (subjects.empty()) {
    return {.position = {0, 2, 8}};
  }
  const Vector3 middle = middle_of(subjects);
  drop_strays(subjects, middle, players);
  const float yaw = yaw_for(subjects, middle);

  // Climb until walls hide little. Under a roof nothing helps, and the lowest view stands.
  Camera best;
  std::size_t least_hidden = sight_lines + 1;
  for (const float pitch : {-0.42F, -0.65F, -0.9F, -1.3F}) {
    const Camera camera = fit(subjects, middle, fill * spread_of(size), yaw, pitch);
    const std::size_t hidden = count_hidden(props, subjects, camera);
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
