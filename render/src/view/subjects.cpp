#include "view/subjects.hpp"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>
#include <iterator>
#include <utility>

namespace pawl::render {
namespace {

using Subjects = std::vector<Subject>;

/// A stray is this many times farther from the middle than four fifths of the actors are.
constexpr float stray_ratio = 1.4F;
constexpr float stray_player_ratio = 4;
/// A body is a speck if it is under this radius in metres and under this share of the largest actor's.
constexpr float speck_radius = 0.55F;
constexpr float speck_share = 0.55F;
/// Scenery is flush with the ground within this share of half the ground's thickness.
constexpr float flush_share = 0.001F;

/// How far from the middle something may be, and still widen the picture.
struct Reach {
  /// As a share of the distance at which strays begin.
  float share;
  /// However few the actors: in radii of the largest, each counting up to a metre.
  float least;
};
constexpr Reach speck_reach{0.4F, 6};
constexpr Reach scenery_reach{1.3F, 18};
/// What towers over the actors counts from farther off, up to twice as far.
constexpr float reach_per_rise = 1.5F;

/// Fragments, projectiles and particles have ids above those of bodies and below a game's own.
bool is_bodiless(ItemId id) { return id >= ItemId{std::uint64_t{1} << 56U} && id < ItemId{std::uint64_t{1} << 63U}; }

float half_height_of(const Subject& subject) {
  return dot(abs(conjugate(subject.rotation) * glm::vec3(0, 1, 0)), subject.half_size);
}

float largest_radius(const Subjects& subjects) {
  float radius = 0;
  for (const Subject& subject : subjects) {
    radius = std::max(radius, subject.radius());
  }
  return radius;
}

/// Moves those that match into a list of their own.
template <typename Predicate>
Subjects take_if(Subjects& subjects, Predicate matches) {
  Subjects taken;
  std::ranges::copy_if(subjects, std::back_inserter(taken), matches);
  std::erase_if(subjects, matches);
  return taken;
}

/// Keeps what is still on the level. Once all has fallen off: the level, and what is only just below it.
void drop_fallen(Subjects& actors, const Subjects& level) {
  const auto height = [&](const Subject& subject) { return to_float(subject.centre.y - level[0].centre.y); };
  float underside = 0;
  for (const Subject& subject : level) {
    underside = std::min(underside, height(subject) - half_height_of(subject));
  }
  const auto fall = [&](const Subject& subject) { return underside - height(subject) - half_height_of(subject); };
  const Subjects fallen = take_if(actors, [&](const Subject& subject) { return fall(subject) > 0; });
  if (actors.empty()) {
    actors = level;
    const float limit = largest_radius(level) / 2;
    std::ranges::copy_if(fallen, std::back_inserter(actors), [&](const Subject& one) { return fall(one) <= limit; });
  }
}

/// The largest piece of a level, if it is flat, is there to be stood on rather than looked at. So is all that does not
/// rise above it, other than water.
void drop_ground(Subjects& level) {
  const auto largest = std::ranges::max_element(level, {}, &Subject::radius);
  if (largest == level.end() || 2 * half_height_of(*largest) > std::min(largest->half_size.x, largest->half_size.z)) {
    return;
  }
  std::erase_if(level, [ground = *largest](const Subject& piece) {
    const float rise = to_float(piece.centre.y - ground.centre.y) + half_height_of(piece) - half_height_of(ground);
    return rise <= flush_share * half_height_of(ground) && !piece.is_water;
  });
}

/// The value that has `rank` others below it.
template <typename Measure>
auto ranked(const Subjects& subjects, std::size_t rank, Measure measure) {
  std::vector<decltype(measure(subjects[0]))> values(subjects.size());
  std::ranges::transform(subjects, values.begin(), measure);
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
  return values[rank];
}

Vector3 median_of(const Subjects& subjects) {
  Vector3 middle;
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] = ranked(subjects, subjects.size() / 2, [&](const Subject& subject) { return subject.centre[axis]; });
  }
  return middle;
}

/// Measures from a point to a subject's nearest and farthest parts.
struct Ruler {
  Vector3 middle;

  [[nodiscard]] float to(const Subject& subject) const { return length(to_float(subject.centre - middle)); }
  [[nodiscard]] float nearest(const Subject& subject) const { return to(subject) - subject.radius(); }
  [[nodiscard]] float farthest(const Subject& subject) const { return to(subject) + subject.radius(); }
};

/// Keeps a ball about the middle, grown by whatever touches it, so that the top of a tall stack is no stray.
/// Returns the ball's radius.
float drop_strays(Subjects& subjects, const Ruler& ruler) {
  const float usual =
      ranked(subjects, subjects.size() * 4 / 5, [&](const Subject& one) { return ruler.farthest(one); });
  std::vector<std::pair<float, float>> spans;
  spans.reserve(subjects.size());
  for (const Subject& subject : subjects) {
    spans.emplace_back(ruler.nearest(subject), ruler.farthest(subject));
  }
  std::ranges::sort(spans);
  float limit = stray_ratio * usual;
  for (const auto& [from, to] : spans) {
    limit = from <= limit ? std::max(limit, to) : limit;
  }
  std::erase_if(subjects, [&](const Subject& subject) {
    return ruler.nearest(subject) > (subject.is_player ? std::max(limit, stray_player_ratio * usual) : limit);
  });
  return limit;
}

/// Always leaves an actor.
Subjects take_specks(Subjects& actors) {
  const bool has_body = !std::ranges::all_of(actors, &Subject::is_bodiless);
  Subjects specks = take_if(actors, [&](const Subject& subject) { return has_body && subject.is_bodiless; });
  const float limit = std::min(speck_radius, speck_share * largest_radius(actors));
  const Subjects small = take_if(actors, [&](const Subject& one) { return !one.is_player && one.radius() < limit; });
  specks.insert(specks.end(), small.begin(), small.end());
  return specks;
}

/// Water is framed by its surface. Its basin would only fill the picture with the outside of walls.
void drop_basins(Subjects& setting) {
  for (Subject water : take_if(setting, [](const Subject& piece) { return piece.is_water; })) {
    water.centre.y += to_fixed(std::exchange(water.half_size.y, 0.0F));
    std::erase_if(setting, [&](const Subject& piece) { return !piece.is_water && piece.centre.y < water.centre.y; });
    setting.push_back(water);
  }
}

/// Projectiles alone would make a picture of nothing, so they are shown with whatever stands on the ground.
bool only_projectiles_move(Props props) {
  return std::ranges::all_of(props, [](const Prop& prop) {
    return prop.item->scenery || (std::holds_alternative<Sphere>(prop.figure.shape) && prop.radius() < speck_radius);
  });
}

}  // namespace

Cast cast_of(const Frame& frame, Props props) {
  Subjects actors;
  Subjects level;
  const auto players = std::span(frame.players).first(std::min(frame.players.size(), max_seats));
  for (const Prop& prop : props) {
    const bool is_player = std::ranges::find(players, prop.item->id, &Player::item) != players.end();
    (prop.item->scenery ? level : actors)
        .push_back({prop.centre, prop.rotation, prop.figure.half_size, is_player, is_bodiless(prop.item->id)});
  }
  for (const Water& water : frame.waters) {
    level.push_back({.centre = middle_of(water.region),
                     .rotation = {1, 0, 0, 0},
                     .half_size = 0.5F * abs(to_float(water.region.max - water.region.min)),
                     .is_water = true});
  }
  if (!level.empty()) {
    drop_fallen(actors, level);
  }
  if (actors.empty()) {
    return {};
  }
  drop_ground(level);

  const Subjects specks = take_specks(actors);
  const float largest = largest_radius(actors);
  Cast cast{.actors = std::move(actors)};
  cast.middle = median_of(cast.actors);
  const Ruler ruler{cast.middle};
  const float strays = drop_strays(cast.actors, ruler);
  const auto limit_of = [&](Reach reach) {
    return std::max(reach.share * strays, reach.least * std::min(largest, 1.0F));
  };
  const bool shows_all = only_projectiles_move(props);
  std::ranges::copy_if(specks, std::back_inserter(cast.setting),
                       [&](const Subject& speck) { return ruler.farthest(speck) <= limit_of(speck_reach); });
  std::ranges::copy_if(level, std::back_inserter(cast.setting), [&](const Subject& piece) {
    const float limit = limit_of(scenery_reach);
    const float rise = to_float(piece.centre.y - cast.middle.y) + half_height_of(piece);
    return (shows_all && !piece.is_water) ||
           ruler.farthest(piece) <= limit + std::clamp(reach_per_rise * rise, 0.0F, limit);
  });
  drop_basins(cast.setting);
  return cast;
}

}  // namespace pawl::render
