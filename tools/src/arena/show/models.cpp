// Sizes and places are in centimetres.
#include "arena/show/models.hpp"

#include <array>
#include <vector>

#include "arena/space.hpp"

namespace pawl::arena {
namespace {

using Parts = std::vector<Part>;

Vector3 metres(const Vector3& centimetres) { return centimetres / 100; }

Part block(const Vector3& size, const Vector3& middle, int tilt_degrees = 0) {
  return {Box{metres(size)}, metres(middle), Quaternion::from_axis_angle({1, 0, 0}, radians(tilt_degrees))};
}

Part ball(Fixed radius, const Vector3& middle) { return {Sphere{radius / 100}, metres(middle)}; }

Part rod(Fixed radius, const Vector3& from, const Vector3& to) {
  const Vector3 span = to - from;
  const Vector3 axis = cross(up, span);
  return {Capsule{radius / 100, (length(span) + 2 * radius) / 100}, metres(from + to) / 2,
          axis == Vector3{} ? Quaternion{} : Quaternion::from_axis_angle(axis, atan2(length(axis), span.y))};
}

Shape joined(Parts parts, const Vector3& shift = {}, Fixed scale = 1) {
  for (Part& part : parts) {
    part.position = part.position * scale + metres(shift);
    if (auto* box = std::get_if<Box>(&part.shape)) {
      box->size = box->size * scale;
    }
  }
  return Compound{std::move(parts)};
}

/// The speck between the feet gives the item the whole height of the fighter, by which viewers aim.
Parts trunk() {
  return {block({44, 44, 26}, {0, 121, 0}),   block({38, 22, 23}, {0, 91, 0}),
          block({30, 30, 12}, {0, 120, -18}), ball(18, {0, 162, -3}),
          block({30, 3, 16}, {0, 169, 16}),   block({0.2_fx, 0.2_fx, 0.2_fx}, {0, 0.1_fx, 0})};
}

Parts boss_trunk() {
  Parts parts = trunk();
  parts.push_back(block({78, 12, 32}, {0, 141, 0}));
  parts.push_back(block({54, 100, 3}, {0, 92, -28}, 8));
  parts.push_back(rod(4, {15, 170, 0}, {26, 188, 4}));
  parts.push_back(rod(4, {-15, 170, 0}, {-26, 188, 4}));
  return parts;
}

// Weapons point along +z from the hand.

Parts sword() {
  return {block({2, 84, 8}, {0, 46, 22}, 25), block({5, 4, 24}, {0, 8, 4}, 25), block({4, 20, 4}, {0, 0, 0}, 25)};
}

Parts rifle() {
  return {block({6, 11, 46}, {0, 5, 8}), block({3, 3, 40}, {0, 7, 50}), block({5, 14, 22}, {0, 1, -24}),
          block({4, 4, 18}, {0, 14, 6}), block({4, 18, 7}, {0, -8, 16}, -15)};
}

Parts shotgun() {
  return {block({5, 5, 56}, {3, 7, 30}), block({5, 5, 56}, {-3, 7, 30}), block({10, 7, 22}, {0, 1, 28}),
          block({8, 13, 34}, {0, 1, -12}, -12)};
}

Parts key() {
  return {block({7, 50, 7}, {0, -12, 0}), block({18, 7, 7}, {10, -33, 0}), block({14, 7, 7}, {8, -20, 0}),
          block({32, 7, 7}, {0, 14, 0}),  block({32, 7, 7}, {0, 38, 0}),   block({7, 24, 7}, {13, 26, 0}),
          block({7, 24, 7}, {-13, 26, 0})};
}

Parts vest() {
  return {block({46, 30, 18}, {0, 6, 0}), block({36, 20, 16}, {0, -18, 0}), block({20, 12, 22}, {23, 24, 0}),
          block({20, 12, 22}, {-23, 24, 0})};
}

Look plain(Shape shape, Colour tint) { return {.shape = std::move(shape), .tint = tint}; }

}  // namespace

const FigureModels& figure_models() {
  static const Part right_arm = rod(6.5_fx, {-27, 0, 0}, {-16, -10, 40});
  static const FigureModels models{
      .trunk = joined(trunk()),
      .boss_trunk = joined(boss_trunk()),
      .face = joined({ball(15.5_fx, {0, 157, 3}), ball(3, {0, 156, 19})}),
      .leg = joined({rod(8.5_fx, {0, 0, 0}, {0, -72, 0}), block({15, 11, 28}, {0, -78.5_fx, 5})}),
      .free_arm = joined({rod(6.5_fx, {0, 0, 0}, {4, -50, 4})}),
      .sword_arm = joined({rod(6.5_fx, {-27, 0, 0}, {-29, -22, 40})}),
      .both_arms = joined({right_arm, rod(6.5_fx, {27, 0, 0}, {-8, -8, 52})})};
  return models;
}

const Look& look_in_hand(Weapon weapon) {
  static const std::array looks{plain(joined(sword(), {-29, -22, 44}), {215, 222, 232}),
                                plain(joined(rifle(), {-14, -6, 36}), {50, 54, 62}),
                                plain(joined(shotgun(), {-14, -6, 36}), {110, 70, 42})};
  return looks[static_cast<std::size_t>(weapon)];
}

const Look& look_of(Pickup::Kind kind) {
  static const std::array looks{plain(joined(rifle(), {0, 0, -24}, 1.4_fx), {255, 176, 32}),
                                plain(joined(shotgun(), {0, 0, -22}, 1.5_fx), {255, 104, 32}),
                                plain(joined({ball(16, {17, 0, 0}), ball(16, {-17, 0, 0}),
                                              block({9, 12, 9}, {17, 19, 0}), block({9, 12, 9}, {-17, 19, 0})}),
                                      {130, 190, 60}),
                                plain(joined({rod(6, {-15, -12, 0}, {-15, 18, 0}), rod(6, {0, -12, 0}, {0, 18, 0}),
                                              rod(6, {15, -12, 0}, {15, 18, 0}), block({48, 14, 16}, {0, -16, 0})}),
                                      {240, 214, 90}),
                                plain(joined({block({56, 18, 16}, {}), block({18, 56, 17}, {})}), {240, 50, 70}),
                                plain(joined(vest()), {60, 130, 255}),
                                plain(joined(key()), {130, 240, 255})};
  return looks[static_cast<std::size_t>(kind)];
}

}  // namespace pawl::arena
