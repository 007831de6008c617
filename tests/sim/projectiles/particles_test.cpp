#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/particle.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Particles = std::vector<ParticleId>;

class Loft : public Yard {
 public:
  using Yard::Yard;

  [[nodiscard]] Vector3 place(ParticleId particle) const { return particle_state(*this, particle).position; }
  [[nodiscard]] double level(ParticleId particle) const { return real(place(particle).y); }

  [[nodiscard]] bool sleeps(const Particles& particles) const {
    return std::ranges::none_of(particles, [this](ParticleId each) { return particle_state(*this, each).awake; });
  }

  [[nodiscard]] double length_of(const Particles& rope) const {
    double sum = 0;
    for (std::size_t link = 1; link < rope.size(); ++link) {
      sum += distance(place(rope[link - 1]), place(rope[link]));
    }
    return sum;
  }

  [[nodiscard]] double lowest(const Particles& particles) const {
    return level(std::ranges::min(particles, {}, [this](ParticleId each) { return place(each).y; }));
  }
};

TEST(Particle, APendulumHasItsPeriodAndLosesOnlyWhatProjectionTakes) {
  for (const std::uint32_t tick_rate : {25U, 60U, 1000U}) {
    Loft loft({.tick_rate = tick_rate});
    const Vector3 top{500'000, 0, 0};
    const ParticleId pivot = add_particle(loft, {.position = top});
    const ParticleId bob = add_particle(loft, {.position = top + at(2 * std::sin(0.05), -2 * std::cos(0.05), 0)});
    add_link(loft, {.a = pivot, .b = bob});
    pin(loft, pivot);
    loft.run(10);
    const double frequency = std::sqrt(g / 2) * (1 - 0.05 * 0.05 / 16);
    // Projecting a link damps a swing at half the square of its frequency, times the substep.
    const double swing = 0.05 * std::exp(-10 * frequency * frequency / (2 * 960));
    EXPECT_NEAR(real((loft.place(bob) - top).x), 2 * std::sin(swing * std::cos(frequency * 10)), 0.0002);
  }
}

TEST(Particle, ALinkMovesTheLighterEndMoreAndAWrongLengthGivesNoSpeed) {
  Loft loft(space);
  const ParticleId light = add_particle(loft, {});
  const ParticleId heavy = add_particle(loft, {.position = {2, 0, 0}, .stuff = {.mass = 3}});
  add_link(loft, {.a = light, .b = heavy, .length = 1});
  loft.run(1);
  EXPECT_LT(distance(loft.place(light), at(0.75, 0, 0)), 1e-6);
  EXPECT_LT(distance(loft.place(heavy), at(1.75, 0, 0)), 1e-6);
}

TEST(Particle, SlidesAsFarAsFrictionSaysOverSeams) {
  Loft loft;
  loft.add({.type = BodyType::immovable, .shape = HeightField{std::vector<Fixed>(std::size_t{41} * 41), 41, 0.5_fx}});
  const Particles rope = add_rope(loft, {.from = at(-5, 0.03, 0), .to = at(-4, 0.03, 0.3), .links = 5, .stuff = {}});
  for (const ParticleId particle : rope) {
    set_velocity(loft, particle, {6, 0, 0});
  }
  loft.run(2);
  EXPECT_LT(distance(loft.place(rope[0]), at(-5 + 36 / (2 * 0.6 * g), 0.03, 0)), 0.005);
  EXPECT_TRUE(loft.sleeps(rope));
}

TEST(Particle, HoldsOnAGentleSlopeAndSlidesDownASteepOne) {
  for (const double degrees : {25.0, 40.0}) {
    Loft loft(slope(degrees));
    loft.add_ground();
    const ParticleId particle = add_particle(loft, {.position = {0, 0.03_fx, 0}});
    loft.run(2);
    const double angle = in_radians(degrees);
    EXPECT_NEAR(real(loft.place(particle).x), 2 * g * std::max(std::sin(angle) - 0.6 * std::cos(angle), 0.0), 0.003);
  }
}

TEST(Particle, NeverPassesAThinPlateAndRidesOnIt) {
  Loft loft;
  loft.add({.type = BodyType::kinematic, .shape = Box{{9, 0.002_fx, 9}}, .velocity = {1, 2, 0}});
  const ParticleId particle = add_particle(loft, {.position = {0, 20, 0}, .velocity = {0, -400, 0}});
  loft.run(2);
  EXPECT_NEAR(loft.level(particle), 4.031, 0.002);
  EXPECT_LT(distance(particle_state(loft, particle).velocity, {1, 2, 0}), 0.001);
}

TEST(Rope, SettlesIntoACatenaryAndSleeps) {
  Loft loft;
  // y = 2 cosh(x / 2), from x = -2 to 2.
  const Particles rope =
      add_rope(loft, {.from = {-2, 0, 0}, .to = {2, 0, 0}, .length = fixed(4 * std::sinh(1)), .links = 40});
  pin(loft, rope.front());
  pin(loft, rope.back());
  loft.run(10);
  EXPECT_NEAR(loft.level(rope[20]), 2 - 2 * std::cosh(1), 0.01);
  EXPECT_TRUE(loft.sleeps(rope));
}

TEST(Rope, HardlyStretchesUnderAHundredTimesAParticlesMass) {
  Loft loft;
  Particles rope = add_rope(loft, {.to = {5, 0, 0}, .links = 50});
  rope.push_back(add_particle(loft, {.position = {5.1_fx, 0, 0}, .stuff = {.mass = 100}}));
  add_link(loft, {.a = rope[50], .b = rope[51]});
  pin(loft, rope.front());
  double longest = 0;
  for (int tick = 0; tick < 300; ++tick) {
    loft.step();
    longest = std::max(longest, loft.length_of(rope));
  }
  EXPECT_LT(longest, 5.1 * 1.01);
}

TEST(Rope, HangsOverABarThinnerThanItsLinksAndFallsWhenThatIsGone) {
  Loft loft;
  loft.add_ground();
  const BodyId bar = loft.add({.type = BodyType::immovable,
                               .shape = Cylinder{0.02_fx, 2},
                               .position = {0, 3, 0},
                               .rotation = turned({1, 0, 0}, 90)});
  const Particles rope = add_rope(loft, {.from = {-1.5_fx, 4, 0}, .to = {1.5_fx, 4, 0}, .links = 15});
  loft.run(20);
  EXPECT_NEAR(loft.level(rope[7]), 3.05, 0.01);
  EXPECT_TRUE(loft.sleeps(rope));
  loft.remove(bar);
  loft.run(6);
  EXPECT_NEAR(loft.level(rope[7]), 0.03, 0.002);
  EXPECT_TRUE(loft.sleeps(rope));
}

TEST(Rope, FollowsTheBodyThatItIsPinnedToUntilThatIsGone) {
  Loft loft;
  const BodyId hook = loft.add({.type = BodyType::kinematic, .position = {0, 0.5_fx, 0}});
  const Particles rope = add_rope(loft, {.to = {0, -2, 0}});
  pin(loft, rope.front(), hook);
  loft.run(2);
  ASSERT_TRUE(loft.sleeps(rope));
  loft.set_pose(hook, {.position = {100, 0.5_fx, 0}});
  loft.step();
  EXPECT_LT(distance(loft.place(rope.back()), {100, -2, 0}), 0.001);
  loft.set_velocity(hook, {0, 1, 0});
  loft.run(1);
  EXPECT_LT(distance(loft.place(rope.back()), {100, -1, 0}), 0.001);
  loft.remove(hook);
  loft.run(1);
  EXPECT_LT(loft.level(rope.front()), -1);
}

TEST(Rope, IsPushedAlongByABodyAndNeverThroughTheFloorByOne) {
  Loft loft;
  loft.add({.type = BodyType::immovable, .shape = Mesh{{{-9, 0, -9}, {9, 0, -9}, {0, 0, 20}}, {{0, 2, 1}}}});
  const Particles swept = add_rope(loft, {.from = at(0, 0.03, -0.5), .to = at(0, 0.03, 0.5)});
  const Particles crushed = add_rope(loft, {.from = at(0, 0.03, 3), .to = at(0, 0.03, 5)});
  loft.add({.type = BodyType::kinematic, .shape = Box{{1, 1, 2}}, .position = {-2, 0.5_fx, 0}, .velocity = {1, 0, 0}});
  loft.add({.position = {0, 3, 4}});
  loft.run(4);
  EXPECT_NEAR(real(loft.place(swept[10]).x), 2.53, 0.005);
  EXPECT_GT(loft.lowest(crushed), 0.02);
  EXPECT_TRUE(loft.sleeps(crushed));
}

TEST(Rope, PartsWhereItIsCutAndItsPlacesAreUsedAgain) {
  Loft loft;
  const Particles rope = add_rope(loft, {.to = {0, -2, 0}});
  pin(loft, rope.front());
  loft.run(1);
  remove_links(loft, rope[11], rope[10]);
  loft.run(1);
  EXPECT_NEAR(loft.level(rope[10]), -1, 0.001);
  EXPECT_NEAR(loft.level(rope[11]), -1.1 - g * std::exp(-1), 0.01);
  remove_particles(loft, rope);
  const ParticleId next = add_particle(loft, {});
  EXPECT_FALSE(contains(loft, rope[0]));
  EXPECT_THROW(unpin(loft, rope[0]), InputError);
  Frame frame;
  loft.present(frame);
  EXPECT_TRUE(contains(loft, next));
  EXPECT_EQ(frame.items.size(), 1U);
}

TEST(StickFigure, TumblesDownStairsInOnePieceAndSleeps) {
  for (const int speed : {0, 2, 4, 6}) {
    Loft loft;
    loft.add_ground();
    for (int step = 0; step < 6; ++step) {
      loft.add({.type = BodyType::immovable,
                .shape = Box{{4, 0.25_fx, 2}},
                .position = at(0, 1.375 - step * 0.25, step * 0.3)});
    }
    const Particles figure = add_stick_figure(loft, {.position = {0, 2, 0.5_fx}, .velocity = {0.3_fx, 0, speed}});
    const double spine = distance(loft.place(figure[1]), loft.place(figure[2]));
    loft.run(10);
    EXPECT_TRUE(loft.sleeps(figure)) << speed;
    EXPECT_GT(loft.lowest(figure), 0.037);
    EXPECT_LT(loft.level(figure[0]), 2);
    EXPECT_NEAR(distance(loft.place(figure[1]), loft.place(figure[2])), spine, 0.001);
  }
}

TEST(Particle, ResumesFromAnyTick) {
  Loft loft({.tick_rate = 30});
  loft.add_ground();
  const BodyId crate = loft.add({.position = {0, 0.6_fx, 0}});
  const Particles rope = add_rope(loft, {.name = "r", .from = at(0, 1.13, 0), .to = at(0.4, 1.13, 0), .links = 4});
  pin(loft, rope.front(), crate);
  add_stick_figure(loft, {.position = {3, 0, 0}, .height = 0.5_fx, .stuff = {.radius = 0.01_fx}});
  remove_particles(loft, Particles{rope[4]});
  loft.schedule({.tick = 70, .kind = Action::Kind::remove, .body = crate});
  expect_resumable(loft, 90);
}

TEST(Particle, ScenesNameAndLinkThem) {
  const World world = parse_scene(R"(
    rope = [{ name = "r", from = [0, 0, 0], to = [0, -1, 0], links = 2, pin_from = true }]
    stick_figure = [{ name = "man", position = [0, -3, 0] }]
    link = [{ a = "r.2", b = "man.left_hand", min_length = 0 }])",
                                  "s");
  const std::vector<Marker> markers = world.markers();
  ASSERT_EQ(markers.size(), 14U);
  EXPECT_EQ(std::pair(markers[1].name, markers[1].pose.position), std::pair(std::string("r.1"), at(0, -0.5, 0)));
  Frame frame;
  world.present(frame);
  EXPECT_EQ(frame.items.size(), 14U + 2 + 10 + 1);
}

TEST(Particle, MistakesInASceneNameTheLine) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"pin = 3", "s:3: pin must be true or the name of a body"},
           {"[[link]]\na = 'knot'\nb = 'knot'", "s:5: b is the same particle as a"},
           {"[[link]]\na = 'knot'\nb = 'knob'", "did you mean 'knot'?"},
           {"[[body]]\nname = 'knot'\nshape = { kind = 'sphere', radius = 1 }", "s:2: name 'knot' is already used"},
           {"[[rope]]\nfrom = [0, 0, 0]\nto = [2, 0, 0]\nlength = 1", "s:6: length must be at least the 2 m"},
           {"[[rope]]\nfrom = [0, 0, 0]\nto = [2, 0, 0]\nlinks = 1001", "s:6: links must be from 1 to 1000"},
           {"[[stick_figure]]\nheight = 0", "s:4: height must be from 0.1"}}) {
    const std::string scene = "[[particle]]\nname = 'knot'\n" + text;
    EXPECT_THAT([&] { parse_scene(scene, "s"); }, ThrowsMessage<InputError>(HasSubstr(error)));
  }
}

}  // namespace
}  // namespace pawl::testing
