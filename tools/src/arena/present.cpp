// How the arena looks.
#include <algorithm>
#include <array>
#include <string>

#include "arena/arena.hpp"
#include "arena/space.hpp"

namespace pawl::arena {
namespace {

/// Okabe and Ito's palette, which most colour-blind people can tell apart, with violet in place of black.
constexpr std::array<Colour, 8> seat_colours{{{0, 114, 178},
                                              {213, 94, 0},
                                              {0, 158, 115},
                                              {240, 228, 66},
                                              {204, 121, 167},
                                              {86, 180, 233},
                                              {230, 159, 0},
                                              {110, 70, 190}}};
constexpr std::size_t scores_shown = 8;

/// The body never turns, so this shows which way the player faces.
Item visor(const Avatar& avatar, const Vector3& centre) {
  const Pose head{centre, Quaternion::from_axis_angle(up, avatar.aim.heading)};
  return {.id = ItemId{std::uint64_t{1} << 63 | static_cast<std::uint64_t>(avatar.seat)},
          .look = {.shape = Box{{0.46_fx, 0.16_fx, 0.26_fx}}, .tint = {30, 34, 44}},
          .pose = {transform(head, {0, 0.52_fx, -0.25_fx}), head.rotation}};
}

}  // namespace

void Arena::present(const World& /*world*/, Frame& frame) const {
  std::vector<std::pair<std::uint32_t, std::string>> scores;
  for (Player& player : frame.players) {
    const Avatar* playing = avatar(player.seat);
    if (playing == nullptr) {
      continue;
    }
    scores.emplace_back(playing->score, player.name);
    player.item = item_of(playing->body);
    if (Item* item = frame.find(player.item)) {
      item->look.tint = seat_colours[static_cast<std::size_t>(player.seat) % seat_colours.size()];
      frame.items.push_back(visor(*playing, item->pose.position));
    }
  }
  if (scores.empty() || frame.diagram) {
    return;
  }
  std::ranges::sort(scores,
                    [](const auto& a, const auto& b) { return a.first != b.first ? a.first > b.first : a < b; });
  scores.resize(std::min(scores.size(), scores_shown));
  frame.text.emplace_back("Knocked down");
  for (const auto& [score, name] : scores) {
    frame.text.push_back(name + ": " + std::to_string(score));
  }
}

}  // namespace pawl::arena
