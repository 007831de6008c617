// Two motion tracks, frame by frame.
#include "comparing/motion_difference.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "comparing/drift.hpp"
#include "comparing/match_log.hpp"
#include "pawl/replay/playback.hpp"

namespace pawl::replay {
namespace {

/// Two releases may round one pose in different ways, each by up to half of the coarsest step.
constexpr Fixed rounding_between_releases = 0.001_fx;
/// The items below are bodies.
constexpr ItemId first_system_item{std::uint64_t{1} << 56};

/// Those from here on are a game's own: how it looks may change while its rules stay.
constexpr ItemId first_game_item{std::uint64_t{1} << 63};

struct ShownPose : Pose {
  /// Empty for a marker, because a mechanism's anchors are in its script's own unit.
  std::string_view unit;
};

/// By the name that a Difference gives them, and by how many had it before.
using ShownPoses = std::map<std::pair<std::string, std::uint32_t>, ShownPose>;

ShownPoses items_below(ItemId end, const Frame& frame) {
  ShownPoses poses;
  std::map<std::string, std::uint32_t> seen;
  for (const Item& item : frame.items) {
    if (item.id < end) {
      const bool is_numbered = item.name.empty() && item.id < first_system_item;
      const std::string name =
          is_numbered ? "#" + std::to_string(static_cast<std::uint64_t>(item.id) >> 32) : item.name;
      poses[{name, seen[name]++}] = {item.pose, " m"};
    }
  }
  return poses;
}

ShownPoses bodies_and_markers(const FramePlayback& playback) {
  ShownPoses poses = items_below(first_system_item, playback.frame());
  // The named bodies come again among the markers.
  std::map<std::string, std::uint32_t> seen;
  for (const Marker& marker : playback.markers()) {
    poses.try_emplace({marker.name, seen[marker.name]++}, ShownPose{marker.pose, ""});
  }
  return poses;
}

/// Until `visit` returns false.
template <class Visit>
void for_each_frame_pair(const Recording& first, const Recording& second, TickNumber from, const Visit& visit) {
  const SharedTicks ticks(first, second);
  FramePlayback a(first);
  FramePlayback b(second);
  for (auto tick = ticks.from(from); tick; tick = ticks.from(*tick + 1)) {
    a.seek(*tick);
    b.seek(*tick);
    if (!visit(*tick, a, b)) {
      return;
    }
  }
}

std::optional<Difference> pose_difference(const std::string& name, const ShownPose& first, const Pose& second,
                                          Fixed slack) {
  const auto components = [](const Pose& pose) {
    const auto& [place, turn] = pose;
    return std::array{place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w};
  };
  constexpr std::array fields{"position.x", "position.y", "position.z", "rotation.x",
                              "rotation.y", "rotation.z", "rotation.w"};
  const auto a = components(first);
  const auto b = components(second);
  const auto gap = [&](std::size_t place) { return abs(a[place] - b[place]); };
  const auto along = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, gap);
  const auto about = std::ranges::max(std::array<std::size_t, 4>{3, 4, 5, 6}, {}, gap);
  const std::size_t place = gap(along) > slack ? along : about;
  if (gap(place) <= slack) {
    return std::nullopt;
  }
  const std::string unit(place == along ? first.unit : "");
  return Difference{name, fields[place], to_string(a[place]) + unit, to_string(b[place]) + unit};
}

}  // namespace

std::optional<MotionDifference> first_motion_difference(const Recording& first, const Recording& second,
                                                        TickNumber from) {
  if (first.info().stripped || second.info().stripped) {
    return std::nullopt;
  }
  const Fixed slack = first.info().program_version == second.info().program_version ? 0 : rounding_between_releases;
  std::optional<MotionDifference> found;
  for_each_frame_pair(
      first, second, from, [&](TickNumber tick, const FramePlayback& ours, const FramePlayback& theirs) {
        const ShownPoses a = bodies_and_markers(ours);
        const ShownPoses b = bodies_and_markers(theirs);
        std::vector<std::pair<Fixed, Difference>> all;
        for (const auto& [key, pose] : a) {
          if (const auto other = b.find(key); other == b.end()) {
            all.emplace_back(Fixed::max(), Difference{key.first, "existence", "present", "absent"});
          } else if (const auto difference = pose_difference(key.first, pose, other->second, slack)) {
            all.emplace_back(length(pose.position - other->second.position), *difference);
          }
        }
        for (const auto& [key, pose] : b) {
          if (!a.contains(key)) {
            all.emplace_back(Fixed::max(), Difference{key.first, "existence", "absent", "present"});
          }
        }
        if (!all.empty()) {
          found = {tick, std::ranges::max_element(all, {}, &std::pair<Fixed, Difference>::first)->second,
                   all.size() - 1};
        }
        return !found;
      });
  return found;
}

}  // namespace pawl::replay

std::optional<pawl::Drift> pawl::measure_drift(const Recording& first, const Recording& second) {
  if (first.info().stripped || second.info().stripped) {
    return std::nullopt;
  }
  Drift drift;
  replay::for_each_frame_pair(
      first, second, 0, [&](TickNumber tick, const FramePlayback& ours, const FramePlayback& theirs) {
        const auto a = replay::items_below(replay::first_game_item, ours.frame());
        const auto b = replay::items_below(replay::first_game_item, theirs.frame());
        drift.final_distance = 0;
        for (const auto& [key, pose] : a) {
          const auto other = b.find(key);
          const Fixed distance = other != b.end() ? length(pose.position - other->second.position) : 0;
          if (distance > drift.distance) {
            drift = {distance, key.first, tick};
          }
          drift.final_distance = std::max(drift.final_distance, distance);
        }
        return true;
      });
  return drift;
}
