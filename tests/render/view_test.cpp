// Everything that happens before the device is involved.
#include <gmock/gmock.h>

#include <cmath>

#include "render/stage.hpp"
#include "view/camera_rig.hpp"

namespace pawl::test {
namespace {

using namespace render;

constexpr PictureSize view_size{640, 360};

float gap(const Vector3& a, const Vector3& b) { return length(to_float(a - b)); }

Frame frame_with_players() {
  Frame frame = frame_with_floor();
  frame.players = {{Seat{1}, "one", add(frame, Capsule{0.3_fx, 2}, {-8, 1, 0}).id},
                   {Seat{4}, "four", add(frame, Capsule{0.3_fx, 2}, {8, 1, 0}).id}};
  return frame;
}

TEST(Interpolation, MatchesItemsById) {
  Frame previous;
  add(previous, Box{}, {0, 0, 0});
  add(previous, Box{}, {10, 0, 0});
  Frame current = previous;
  add(current, Box{}, {7, 7, 7});
  current.items.erase(current.items.begin());
  current.items[0].pose.position = {14, 0, 0};

  const Frame between = interpolate(previous, current, 0.25_fx);
  ASSERT_EQ(between.items.size(), 2);
  EXPECT_EQ(between.items[0].pose.position, (Vector3{11, 0, 0}));
  EXPECT_EQ(between.items[1], current.items[1]);
  EXPECT_EQ(interpolate(previous, current, 3), current);
  EXPECT_EQ(interpolate(previous, current, -3).items[0], previous.items[1]);
}

TEST(Interpolation, TurnsTheShorterWay) {
  Frame previous;
  add(previous, Box{}, {}).pose.rotation = Quaternion::from_axis_angle({0, 1, 0}, 3);
  Frame current = previous;
  current.items[0].pose.rotation = Quaternion::from_axis_angle({0, 1, 0}, -3);

  const Quaternion halfway = interpolate(previous, current, 0.5_fx).items[0].pose.rotation;
  EXPECT_LT(gap(rotate(halfway, {1, 0, 0}), {-1, 0, 0}), 1e-6F);
}

TEST(Interpolation, DoesNotSmearWhatJumped) {
  Frame previous;
  for (int index = 0; index < 3; ++index) {
    add(previous, Box{}, {});
  }
  Frame current = previous;
  current.tick = 1;
  current.items[0].pose.position.x = 8;
  current.items[1].pose.position.x = 2;
  current.items[2].pose.position.x = 40;
  current.effects = {{.kind = Effect::Kind::teleport, .source = current.items[1].id}};

  const Frame between = interpolate(previous, current, 0.5_fx);
  EXPECT_EQ(between.items[0].pose.position.x, 4) << "480 m/s is a speed";
  EXPECT_EQ(between.items[1], current.items[1]);
  EXPECT_EQ(between.items[2], current.items[2]);
  current.diagram = Bounds{};
  EXPECT_EQ(interpolate(previous, current, 0.5_fx).items[2].pose.position.x, 20);
}

TEST(Interpolation, CarriesWavesAcrossAWrapAndBlendsLights) {
  const auto frame_at = [](Fixed phase, Fixed radius) {
    return Frame{
        .lights = {{.position = {radius, 0, 0}, .brightness = radius}},
        .waters = {{.swells = {{1, 2, 0, phase}}, .ripples = {{5, 5, 1, radius + 3, 1}, {5, 5, 1, radius, 1}}}}};
  };
  const Frame between = interpolate(frame_at(2 * pi - 0.1_fx, 1), frame_at(0.3_fx, 2), 0.5_fx);
  const Frame expected = frame_at(0.1_fx, 1.5_fx);
  EXPECT_EQ(between.lights, expected.lights);
  for (Fixed x; x < 10; x += 0.25_fx) {
    EXPECT_LT(abs(between.waters[0].height_at(x, 5) - expected.waters[0].height_at(x, 5)), 0.00001_fx);
  }
}

TEST(EffectLog, ARollbackRepeatsNothingAndARewindForgets) {
  EffectLog log;
  const Frame hit{.tick = 10, .effects = {{.size = 1}}};
  log.note(hit);
  log.note(hit);
  const std::vector<AgedEffect> fading = log.at({.tick = 39}, 1);
  ASSERT_EQ(fading.size(), 1);
  EXPECT_FLOAT_EQ(fading[0].age, 0.5F);
  EXPECT_FLOAT_EQ(log.at({.tick = 309, .tick_rate = 1000}, 1).at(0).age, 0.3F);
  log.note({.tick = 10});
  EXPECT_TRUE(log.at({.tick = 39}, 1).empty());
  log.note(hit);
  EXPECT_TRUE(log.at({.tick = 9}, 1).empty());
  EXPECT_TRUE(log.at({.tick = 11}, 1).empty());
}

bool overview_shows(const Frame& frame, const Vector3& point) {
  const glm::vec2 pixel = pixel_of(point, overview(frame, view_size), view_size);
  return pixel.x > 0 && pixel.y > 0 && pixel.x < view_size.width && pixel.y < view_size.height;
}

TEST(Overview, IsNotDrawnAwayByProjectilesFragmentsOrAnOcean) {
  Frame frame{.waters = {{.region = {{-2000, -50, -2000}, {2000, 0, 2000}}}}};
  add(frame, Box{}, {100, 0, 0});
  add(frame, Box{}, {103, 0, 0});
  for (int index = 0; index < 5000; ++index) {
    const Shape speck = index % 2 == 0 ? Shape(Sphere{0.01_fx}) : Box{{0.3_fx, 0.3_fx, 0.3_fx}};
    add(frame, speck, {index % 70 * 5, 20 + index % 13, index / 70 * 5});
  }
  for (std::uint64_t fragment = 0; fragment < 50; ++fragment) {
    add(frame, Box{}, {100, 2, 40}).id = ItemId{(std::uint64_t{11} << 56U) + fragment};
  }
  EXPECT_TRUE(overview_shows(frame, {100, 0, 0}) && overview_shows(frame, {103, 0, 0}));
  EXPECT_LT(gap(overview(frame, view_size).position, {100, 0, 0}), 15);
}

TEST(Overview, ShowsALoneProjectileWithItsTowerAndAFloatWithItsPool) {
  Frame frame = frame_with_floor(400);
  add(frame, Box{{2, 20, 2}}, {0, 10, 0}).scenery = true;
  add(frame, Sphere{0.1_fx}, {30, 15, 0});
  for (const Vector3& point : {Vector3{}, Vector3{0, 20, 0}, Vector3{30, 15, 0}}) {
    EXPECT_TRUE(overview_shows(frame, point));
  }
  EXPECT_LT(length(overview(frame, view_size).position), 70);
  add(frame, Box{}, {15, 0.5_fx, 0});
  EXPECT_TRUE(overview_shows(frame, {0, 10, 0})) << "a target does not put the tower out of the picture";

  frame = frame_with_floor();
  frame.waters = {{.region = {{-4, 0, -4}, {4, 2, 4}}}};
  add(frame, Box{}, {0, 2, 0});
  EXPECT_TRUE(overview_shows(frame, {-4, 2, 4}) && overview_shows(frame, {4, 2, -4}));
}

TEST(Overview, FillsThePictureWithWhatMovesAtAnyScaleAndShape) {
  for (const Fixed scale : {0.01_fx, Fixed(1), Fixed(100)}) {
    for (const PictureSize shape : {view_size, PictureSize{200, 800}}) {
      Frame frame = frame_with_floor(40 * scale);
      for (int index = 0; index < 20; ++index) {
        add(frame, Sphere{scale / 10}, Vector3{index % 5 + 10, index / 5 + 1, index % 2} * scale);
      }
      const Camera camera = overview(frame, shape);
      float farthest = 0;
      for (const Item& item : std::span(frame.items).subspan(1)) {
        const glm::vec2 place = pixel_of(item.pose.position, camera, shape) / glm::vec2(shape.width, shape.height);
        farthest = std::max({farthest, std::abs(2 * place.x - 1), std::abs(2 * place.y - 1)});
      }
      EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.65F), testing::Lt(0.85F)));

      add(frame, Sphere{scale}, Vector3{12, -500, 0} * scale);
      EXPECT_LT(gap(overview(frame, shape).position, camera.position), 1e-3F * to_float(scale)) << "a stray counts";
    }
  }
}

TEST(Overview, LeavesOutDebrisButNotTowersOrPlayers) {
  Frame frame = frame_with_floor();
  for (int index = 0; index < 112; ++index) {
    add(frame, Box{}, index < 100 ? Vector3{index % 10 - 5, 0.5_fx, index / 10 - 5} : Vector3{0, index - 98.5_fx, 0});
  }
  const auto shows = [&](const Vector3& point) { return overview_shows(frame, point); };
  EXPECT_TRUE(shows({0, 13, 0}));
  const ItemId thrown = add(frame, Box{}, {0, 20, 0}).id;
  EXPECT_FALSE(shows({0, 20, 0}));
  frame.players = {{Seat{0}, "", thrown}};
  EXPECT_TRUE(shows({0, 20, 0}));
}

TEST(Overview, LooksOverWalls) {
  Frame frame = frame_with_floor();
  add(frame, Box{}, {-5, 0.5_fx, 0});
  add(frame, Box{}, {5, 0.5_fx, 0});
  const Camera open = overview(frame, view_size);
  add(frame, Box{{40, 3, 0.2_fx}}, {0, 1.5_fx, 2}).scenery = true;
  const Camera walled = overview(frame, view_size);

  const Vector3 box{5, 0.5_fx, 0};
  EXPECT_LT(clear_share(Figures().props_of(frame), box, to_float(open.position - box)), 1);
  EXPECT_EQ(clear_share(Figures().props_of(frame), box, to_float(walled.position - box)), 1);
}

TEST(Overview, StaysOnTheLevelWhenMostBodiesHaveFallenOff) {
  Frame frame = frame_with_floor();
  const Camera level = overview(frame, view_size);
  add(frame, Box{}, {3, 0.5_fx, 0});
  const Camera survivor = overview(frame, view_size);
  for (int index = 0; index < 50; ++index) {
    add(frame, Box{}, {25 + index, -30 - 100 * index, 0});
  }
  EXPECT_EQ(overview(frame, view_size), survivor);
  frame.items.erase(frame.items.begin() + 1);
  EXPECT_EQ(overview(frame, view_size), level);
}

TEST(Cameras, AimAtAShapeThatIsFarFromItsOrigin) {
  Frame centred;
  Frame shifted;
  centred.players = {{Seat{0}, "", add(centred, pyramid(), {0, 0, 0}).id}};
  shifted.players = {{Seat{0}, "", add(shifted, pyramid({50, -1, 0}), {-50, 0, 0}).id}};
  EXPECT_LT(gap(overview(shifted, view_size).position, overview(centred, view_size).position), 1e-4F);
  CameraRig rig;
  rig.follow(Seat{0});
  const Vector3 expected = rig.aim(centred, view_size).camera.position;
  EXPECT_LT(gap(rig.aim(shifted, view_size).camera.position, expected), 1e-4F);
}

TEST(Cameras, AreStoppedBySurfacesAndNotByBoundingBoxes) {
  const auto share = [](const Shape& shape, const Vector3& start, glm::vec3 path) {
    Frame frame;
    add(frame, shape, {}).scenery = true;
    return clear_share(Figures().props_of(frame), start, path);
  };
  const HeightField valley = land(41, [](Fixed x, Fixed /*z*/) { return abs(x); });
  EXPECT_EQ(share(valley, {0, 30, 0}, {0, -25, 5}), 1);
  EXPECT_NEAR(share(valley, {0, 5, 0}, {10, 0, 0}), 0.5F, 1e-4F);
  EXPECT_NEAR(share(valley, {10, 5, 0}, {0, 10, 0}), 0.5F, 1e-4F) << "from below";

  const Prism corner{{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}, 2};
  EXPECT_NEAR(share(corner, {11, 0, 3}, {-20, 0, 0}), 0.5F, 1e-4F);
  const Compound gate{{{Box{}, {-3, 0, 0}}, {Box{}, {3, 0, 0}}}};
  EXPECT_EQ(share(gate, {0, 0, 5}, {0, 0, -10}), 1);
  EXPECT_NEAR(share(gate, {0, 0, 0}, {5, 0, 0}), 0.5F, 1e-4F);
  EXPECT_NEAR(share(Cone{10, 10}, {9, 0, 0}, {-8, 0, 0}), 0.5F, 0.02F);
}

TEST(CameraRig, FollowsFromBehindAndStaysOutOfScenery) {
  Frame frame = frame_with_players();
  CameraRig rig;
  rig.follow(Seat{1});
  const Camera camera = rig.aim(frame, view_size).camera;
  EXPECT_NEAR(rig.heading().x, -to_float(pi / 2), 1e-3F) << "it starts by facing the others";
  EXPECT_LT(pixel_of({-8, 1, 0.3_fx}, camera, view_size).x, 320) << "the player leaves the middle clear";
  EXPECT_LT(camera.position.x, -12);

  add(frame, Box{{1, 20, 20}}, {-10.5_fx, 0, 0}).scenery = true;
  EXPECT_GT(rig.aim(frame, view_size).camera.position.x, -10);
  frame.items.pop_back();
  rig.turn({0, 9});
  EXPECT_GT(rig.aim(frame, view_size).camera.position.y, 0);
}

TEST(CameraRig, StartsAtTheOverviewThenFliesAndCycles) {
  const Frame frame = frame_with_players();
  CameraRig rig;
  rig.aim({}, view_size);
  const Camera start = rig.aim(frame, view_size).camera;
  EXPECT_EQ(start.position, overview(frame, view_size).position);
  rig.fly({0, 1, 0});
  const Camera flown = rig.aim(frame, view_size).camera;
  EXPECT_GT(flown.position.y, start.position.y + 1);

  for (const Seat seat : {Seat{1}, Seat{4}, Seat{1}, Seat{4}}) {
    rig.follow_next(frame);
    EXPECT_EQ(rig.aim(frame, view_size).followed, seat);
  }
  rig.toggle(frame);
  EXPECT_EQ(rig.aim(frame, view_size).camera, flown);
  rig.toggle(frame);
  EXPECT_EQ(rig.aim(frame, view_size).followed, Seat{4});
  rig.reframe();
  EXPECT_EQ(rig.aim(frame, view_size).camera, start);
}

TEST(Cascades, MoveByWholeTexelsHoweverTheCameraMoves) {
  constexpr std::uint32_t texels = 1024;
  const Cascades first = place_cascades(Viewpoint({}, view_size), 5, {}, texels);
  for (int step = 1; step < 20; ++step) {
    const Viewpoint view({Vector3{0.013_fx, 0.007_fx, -0.11_fx} * step, 0.3_fx * step, -0.05_fx * step}, view_size);
    const Cascades moved = place_cascades(view, 5 + 0.1F * static_cast<float>(step), {}, texels);
    for (std::size_t index = 0; index < cascade_count; ++index) {
      ASSERT_EQ(moved[index].half_side, first[index].half_side);
      const glm::vec3 shift = moved[index].centre + sun_axes().measure(to_float(view.origin)) - first[index].centre;
      const glm::vec3 in_texels = shift * (texels / (2 * first[index].half_side));
      EXPECT_LT(distance(in_texels, glm::round(in_texels)), 0.01F);
    }
  }
}

TEST(DrawList, ThousandsOfItemsShareOneBatchAndTheUnseenAreLeftOut) {
  Frame frame;
  for (int index = 0; index < 3000; ++index) {
    add(frame, Box{{1, 1 + index % 3, 1}}, {index % 50 - 25, index / 50 - 30, index < 2000 ? -200 : 200});
  }
  Groundwork groundwork;
  const DrawList list = make_draw_list(groundwork, frame, {}, view_size, {});
  ASSERT_EQ(list.seen.opaque.size(), 1);
  EXPECT_EQ(list.seen.opaque[0].instances.count, 2000);
}

TEST(DrawList, EqualShapesArePreparedOnceAndForgottenWhenGone) {
  const auto make_frame = [] {
    Frame frame;
    for (int index = 0; index < 100; ++index) {
      add(frame, index % 2 == 0 ? Shape(pyramid()) : Compound{{Part{pyramid()}}}, {index - 50, 0, -200});
    }
    return frame;
  };
  Groundwork groundwork;
  const auto only_surface = [&](const Frame& frame) {
    const DrawList list = make_draw_list(groundwork, frame, {}, view_size, {});
    EXPECT_EQ(list.seen.opaque.size(), 1);
    EXPECT_EQ(list.seen.opaque.at(0).instances.count, 100);
    return std::weak_ptr(list.seen.opaque.at(0).surface);
  };
  const std::weak_ptr<const Surface> first = only_surface(make_frame());
  const std::weak_ptr<const Surface> second = only_surface(make_frame());
  ASSERT_FALSE(first.expired());
  EXPECT_EQ(first.lock(), second.lock());
  groundwork.figures.props_of({});
  EXPECT_TRUE(first.expired());
}

TEST(DrawList, OnlyThePartOfATerrainInViewIsDrawn) {
  Frame frame;
  add(frame, land(129, [](Fixed x, Fixed /*z*/) { return x / 100; }), {});
  Groundwork groundwork;
  std::uint32_t triangles = 0;
  for (const Batch& batch : make_draw_list(groundwork, frame, {{{0, 5, 0}, 0, -1.5_fx}}, view_size, {}).seen.opaque) {
    triangles += batch.triangles.count;
  }
  EXPECT_GT(triangles, 0);
  EXPECT_LT(triangles, 2 * 128 * 128 / 3);
}

TEST(Lettering, LongLinesWrapInsideThePicture) {
  std::vector<Patch> patches;
  const std::vector<std::string> lines(500, "a few words and then " + std::string(300, 'W'));
  Lettering(view_size, patches).add_block(lines, Lettering::Corner::bottom_left);
  ASSERT_GT(patches.size(), 1000);
  EXPECT_TRUE(std::ranges::all_of(patches, [](const Patch& patch) {
    return patch.area.x >= 0 && patch.area.y >= 0 && patch.area.z <= view_size.width &&
           patch.area.w <= view_size.height;
  }));
}

}  // namespace
}  // namespace pawl::test
