// What things sound like, and what the way to the ear does to them.
#include <gtest/gtest.h>

#include "sound/studio.hpp"

namespace pawl::testing {
namespace {

using Kind = Effect::Kind;

constexpr double sound_speed = 343.3;

/// Of the second note of a pickup, 30 m ahead. Both speeds are towards the other.
double note_heard(int source_speed, int listener_speed) {
  Studio studio{.thing_velocity = {0, 0, source_speed}, .camera_velocity = {0, 0, -listener_speed}};
  studio.item().pose.position = {0, 0, -30};
  return studio.hear(Kind::pickup, 0).part(0.12, 0.22).pitch_between(1100, 1650);
}

TEST(Doppler, FollowsTheClosedFormForSourceAndListener) {
  const double still = note_heard(0, 0);
  for (const auto& [source, listener] : {std::pair(40, 0), {-40, 0}, {0, 40}, {0, -40}, {25, 25}, {30, -30}}) {
    const double shift = (sound_speed + listener) / (sound_speed - source);
    EXPECT_NEAR(note_heard(source, listener) / still, shift, 0.002) << source << " and " << listener << " m/s";
  }
}

TEST(Doppler, FallsAsASourceGoesBy) {
  Studio studio{.thing_velocity = {60, 0, 0}};
  studio.item().pose.position = {-13, 0, -0.5_fx};
  const Signal heard = studio.hear(Kind::pickup, 0, 0.4);
  const double before = heard.part(0.1, 0.16).pitch_between(1300, 1700);
  const double after = heard.part(0.26, 0.32).pitch_between(1000, 1400);
  EXPECT_NEAR(before / after, (sound_speed + 60) / (sound_speed - 60), 0.01);
}

Signal shot_with_a_hall(const Bounds& hall) {
  Studio studio;
  studio.frame.zones = {{.kind = Zone::Kind::echo, .region = hall}};
  return studio.hear(Kind::gunfire, 1, 1.5);
}

TEST(Echo, RingsOnOnlyForSoundsMadeInTheZone) {
  EXPECT_GT(shot_with_a_hall({{-10, -2, -10}, {10, 6, 10}}).part(1, 1.5).level(), 0.0005);
  EXPECT_EQ(shot_with_a_hall({{5, -2, -10}, {25, 6, 10}}).part(1, 1.5).level(), 0);
}

TEST(Echo, DiesAsSabineSays) {
  for (const double side : {6.0, 12.0}) {
    const Signal heard = shot_with_a_hall({at(-side / 2, -1, -5), at(side / 2, side - 1, side - 5)});
    const double decibels = 20 * std::log10(heard.part(0.5, 0.8).level() / heard.part(1, 1.3).level());
    const double expected = 0.161 * side * side * side / (0.1 * 6 * side * side);
    EXPECT_NEAR(60 * 0.5 / decibels, expected, 0.25 * expected);
  }
}

TEST(Place, DecidesTheEar) {
  const auto left_over_right = [](const Vector3& origin, int x, Fixed yaw) {
    Studio studio{.camera = {origin, yaw}};
    studio.item().pose.position = origin + Vector3{x, 0, -1};
    return studio.hear(Kind::impact, 500).level() / studio.right.level();
  };
  EXPECT_GT(left_over_right({}, -4, 0), 3);
  EXPECT_LT(left_over_right({}, 4, 0), 1.0 / 3);
  EXPECT_NEAR(left_over_right({}, 0, 0), 1, 0.01);
  EXPECT_LT(left_over_right({}, 0, pi / 2), 1.0 / 3) << "having turned left";
  EXPECT_EQ(left_over_right({999'000, 0, -999'000}, 1, 0), left_over_right({}, 1, 0));
}

TEST(Place, HalvesTheLevelAtTwiceTheDistance) {
  const auto level_at = [](int metres) {
    Studio studio;
    studio.item().pose.position = {0, 0, -metres};
    return studio.hear(Kind::impact, 500).level();
  };
  EXPECT_NEAR(level_at(16) / level_at(8), 0.5, 0.01);
  EXPECT_NEAR(level_at(1) / level_at(4), 1, 0.01);
}

TEST(Place, MufflesUnderWater) {
  const auto shot_with = [](const Bounds& lake) {
    Studio studio;
    studio.frame.waters = {{.region = lake}};
    return studio.hear(Kind::gunfire, 1).brightness();
  };
  const double dry = shot_with({{-9, -9, -9}, {9, -1, 9}});
  EXPECT_LT(shot_with({{-1, -1, -1}, {1, 1, 1}}), dry / 3) << "the listener";
  EXPECT_LT(shot_with({{-1, -1, -5}, {1, 1, -3}}), dry / 3) << "the source";
}

Signal knock_of(Material material, double side = 0.5, int impulse = 500) {
  Studio studio;
  studio.item().look = {Box{at(side, side, side)}, material};
  return studio.hear(Kind::impact, impulse);
}

TEST(Impacts, GrowWithTheCubeRootOfTheImpulse) {
  EXPECT_NEAR(knock_of(Material::wood, 0.5, 800).level() / knock_of(Material::wood, 0.5, 100).level(), 2, 0.02);
}

TEST(Impacts, OfABodyFourTimesTheSizeAreAnOctaveLower) {
  const double small = knock_of(Material::metal, 0.5).part(0, 0.2).pitch_between(290, 370);
  EXPECT_NEAR(knock_of(Material::metal, 2).part(0, 0.2).pitch_between(100, 220), small / 2, 1.5);
}

TEST(Impacts, TellMaterialsApart) {
  using enum Material;
  std::vector<std::pair<double, double>> traits;
  for (const Material material : {none, wood, brick, styrofoam, marble, glass, metal}) {
    const Signal heard = knock_of(material);
    const double ring = heard.part(0.03, 0.3).level() / heard.part(0, 0.03).level();
    EXPECT_EQ(ring > 0.2, material == metal || material == glass) << ring;
    const auto differ = [](double a, double b) { return std::max(a / b, b / a) > 1.4; };
    for (const auto& [other_brightness, other_ring] : traits) {
      EXPECT_TRUE(differ(heard.brightness(), other_brightness) || differ(ring, other_ring)) << traits.size();
    }
    traits.emplace_back(heard.brightness(), ring);
  }
}

Signal on_a_floor(Kind kind, Material floor, Studio studio = {}) {
  studio.frame.items.push_back({.id = ItemId{2}, .look = {Box{{99, 1, 99}}, floor}, .scenery = true});
  studio.emit(kind, 300);
  studio.frame.effects[0].spot = Spot{.item = ItemId{2}};
  return studio.run(0.4);
}

TEST(Surfaces, RingWhenStruckTroddenOnOrShot) {
  for (const Kind kind : {Kind::impact, Kind::footstep, Kind::landing, Kind::shot}) {
    EXPECT_GT(on_a_floor(kind, Material::metal).part(0.2, 0.3).level(),
              10 * on_a_floor(kind, Material::wood).part(0.2, 0.3).level());
  }
}

TEST(Surfaces, GiveWayToPuddlesAndGrass) {
  const Bounds patch{{-1, 0, -5}, {1, 0.3_fx, -3}};
  Studio puddle;
  puddle.frame.waters = {{.region = patch}};
  Studio lawn;
  lawn.frame.zones = {{.kind = Zone::Kind::grass, .region = patch}};
  const double bare = on_a_floor(Kind::footstep, Material::none).brightness();
  EXPECT_GT(on_a_floor(Kind::footstep, Material::none, std::move(puddle)).brightness(), 2 * bare);
  EXPECT_GT(on_a_floor(Kind::footstep, Material::none, std::move(lawn)).brightness(), 2 * bare);
}

TEST(Slides, AreUnbrokenAndFollowTheSpeed) {
  const auto scrape_at = [](Fixed speed) {
    Studio studio;
    Signal whole;
    for (int report = 0; report < 4; ++report) {
      studio.emit(Kind::slide, speed);
      const Signal part = studio.run(1.0 / 6);
      whole.samples.insert(whole.samples.end(), part.samples.begin(), part.samples.end());
    }
    EXPECT_EQ(studio.run(0.3).part(0.15, 0.3).level(), 0) << "it ends with the reports";
    return whole;
  };
  const Signal slow = scrape_at(0.5_fx);
  const Signal fast = scrape_at(4);
  EXPECT_GT(fast.level(), 2 * slow.level());
  EXPECT_GT(fast.brightness(), 1.3 * slow.brightness());
  for (int fiftieth = 1; fiftieth < 32; ++fiftieth) {
    EXPECT_GT(fast.part(fiftieth / 50.0, (fiftieth + 1) / 50.0).level(), fast.level() / 2);
  }
}

TEST(Effects, AreAllHeardAndSurviveAnySize) {
  for (int kind = 0; kind <= static_cast<int>(Kind::death); ++kind) {
    Studio studio;
    EXPECT_GT(studio.hear(static_cast<Kind>(kind), 2, 0.1).level(), 0.001) << kind;
    for (const Fixed size : {-Fixed::max(), Fixed(), Fixed::max()}) {
      EXPECT_LT(studio.hear(static_cast<Kind>(kind), size, 0.1).level(), 0.7) << kind;
    }
  }
}

}  // namespace
}  // namespace pawl::testing
