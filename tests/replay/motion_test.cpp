#include <gtest/gtest.h>

#include <algorithm>

#include "motion/motion_decoder.hpp"
#include "motion/motion_encoder.hpp"
#include "pawl/sim/random.hpp"
#include "sample_match.hpp"

namespace pawl::replay {
namespace {

/// Passes frames through the coding, a chunk at a time.
class Motion : public testing::Test {
 protected:
  const Frame& pass(const Frame& frame) {
    encoder_.add(frame);
    decoder_.load(encoder_.take());
    decoder_.advance(frame.tick);
    return decoder_.frame();
  }

  /// How far a corner of the item is shown from its place.
  static Fixed error_of(const Item& shown, const Item& item) {
    const Vector3 corner = bounds_of(item.look.shape).max;
    return length(transform(shown.pose, corner) - transform(item.pose, corner));
  }

  Vector3 random_vector(Fixed limit) {
    return {random_.between(-limit, limit), random_.between(-limit, limit), random_.between(-limit, limit)};
  }

  Pose random_pose(Fixed limit) {
    return {random_vector(limit), Quaternion::from_axis_angle(random_vector(1), random_.between(-6, 6))};
  }

  Item random_item(std::uint64_t id) {
    const Fixed size = random_.between(0.01_fx, 2);
    const Outline outline{{0, 0}, {size, 0}, {0, 1}};
    const SharedList<Vector3> points{{0, 0, 0}, {size, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::array<Shape, std::variant_size_v<Shape>> shapes{Box{{size, 1, 2}},
                                                               Sphere{size},
                                                               Capsule{size, 3 * size},
                                                               Cylinder{size},
                                                               Cone{1, 2, size},
                                                               Ramp{{size, 1, 2}},
                                                               Polygon{outline},
                                                               Prism{outline, 2},
                                                               Hull{points},
                                                               Mesh{points, {{0, 1, 3}}},
                                                               HeightField{{0, 1, size, 0}, 2},
                                                               Compound{{{Sphere{size}, {1, 0, 0}}, {Hull{points}}}}};
    return {
        .id = ItemId{id << 57},
        .name = std::string(random_.below(3), 'n'),
        .look = {.shape = shapes.at(random_.below(shapes.size())),
                 .material = static_cast<Material>(random_.below(7)),
                 .tint = {.green = static_cast<std::uint8_t>(random_.next())},
                 .picture = random_.below(3) == 0 ? Picture{1, 1, Bytes(4, random_.below(2) == 0 ? 7 : 9)} : Picture{}},
        .pose = random_pose(1'000'000),
        .scenery = random_.below(4) == 0};
  }

  /// Adds, removes, replaces or moves one item.
  void change_an_item(std::vector<Item>& items) {
    const Item item = random_item(random_.below(128));
    const auto place = std::ranges::lower_bound(items, item.id, {}, &Item::id);
    const std::uint64_t choice = random_.below(4);
    if (place == items.end() || place->id != item.id) {
      items.insert(place, item);
    } else if (choice == 0) {
      items.erase(place);
    } else if (choice == 1) {
      *place = item;
    } else {
      place->pose = item.pose;
    }
  }

  Random random_{1};
  /// A chunk's offset is its place here, counted from 1.
  std::vector<Bytes> stored_;
  LookWriter look_writer_{[this](ChunkKind /*kind*/, ByteView packed) {
    stored_.emplace_back(packed.begin(), packed.end());
    return stored_.size();
  }};
  LookReader look_reader_{[this](ChunkKind /*kind*/, std::uint64_t offset) {
    if (offset > stored_.size()) {
      throw Malformed("no such chunk");
    }
    return stored_.at(static_cast<std::size_t>(offset - 1));
  }};
  MotionEncoder encoder_{look_writer_};
  MotionDecoder decoder_{look_reader_};
};

TEST_F(Motion, FollowsItemsThatComeGoChangeAndJump) {
  for (Frame frame; frame.tick < 300; ++frame.tick) {
    for (std::uint64_t left = random_.below(20); left > 0; --left) {
      change_an_item(frame.items);
    }
    frame.text.resize(random_.below(3), std::to_string(frame.tick));
    frame.players.resize(random_.below(3), {.seat = Seat{63}, .name = "player", .item = ItemId{random_.next()}});
    for (Player& player : frame.players) {
      player.score -= static_cast<std::int32_t>(random_.below(2));
      player.life = random_.below(3) == 0 ? std::nullopt : std::optional(Fixed(player.score & 3) / 4);
      player.status = std::to_string(player.score);
      player.target = ItemId{random_.below(2)};
    }

    Frame shown = pass(frame);
    ASSERT_EQ(shown.items.size(), frame.items.size());
    for (std::size_t place = 0; place < shown.items.size(); ++place) {
      ASSERT_LT(error_of(shown.items[place], frame.items[place]), 0.003_fx);
      shown.items[place].pose = frame.items[place].pose;
    }
    ASSERT_TRUE(shown == frame) << frame.tick;
  }
}

TEST_F(Motion, PrecisionSuitsTheItem) {
  const Frame at_rest{.items = {{.id = ItemId{1}, .look = {Box{{0.01_fx, 0.01_fx, 0.01_fx}}}},
                                {.id = ItemId{2}, .look = {Box{{250, 1, 1}}}},
                                {.id = ItemId{3}, .look = {Box{{4000, 1, 4000}}}, .scenery = true}}};
  const std::array limits{0.00005_fx, 0.002_fx, 0.00002_fx};
  for (Frame frame = at_rest; frame.tick < 200; ++frame.tick) {
    for (Item& item : frame.items) {
      item.pose = random_pose(100);
    }
    const Frame& shown = pass(frame);
    for (std::size_t place = 0; place < limits.size(); ++place) {
      ASSERT_LT(error_of(shown.items.at(place), frame.items[place]), limits.at(place)) << place;
    }
  }
}

TEST_F(Motion, ASmallShapeFarFromItsOriginIsShownInItsPlace) {
  Frame frame{.items = {{.look = {Compound{{{Sphere{0.005_fx}, {100, 0, 0}}}}}}}};
  for (; frame.tick < 100; ++frame.tick) {
    frame.items[0].pose = random_pose(100);
    ASSERT_LT(error_of(pass(frame).items.at(0), frame.items[0]), 0.00005_fx);
  }
}

TEST_F(Motion, EqualShapesAreStoredOnceAndComeBackShared) {
  const auto points_of = [](const Item& item) { return std::get<Hull>(item.look.shape).points; };
  Frame frame;
  std::vector<SharedList<Vector3>> shown;
  for (std::uint64_t id = 0; id < 30; ++id) {
    if (id % 10 == 0) {
      encoder_ = MotionEncoder(look_writer_);
      decoder_ = MotionDecoder(look_reader_);
    }
    const Look look{.shape = Hull{{{1, 2, 3}, {4, 5, 6}}}, .tint = {.red = static_cast<std::uint8_t>(id)}};
    frame.items.push_back({.id = ItemId{id}, .look = look});
    shown.push_back(points_of(pass(frame).items.back()));
    ASSERT_TRUE(shown.back() == points_of(frame.items[0]));
    ASSERT_EQ(shown.back().begin(), shown.front().begin());
  }
  EXPECT_EQ(stored_.size(), 1U);
}

TEST(PackedShapes, AFalseLengthIsRefusedAndAnUnknownKindIsABox) {
  Bytes bytes(1000, 0);
  std::ranges::copy(Bytes{11, 0xe0, 0x07}, bytes.begin());
  EXPECT_THROW(unpack_shape(bytes), Malformed);
  EXPECT_TRUE(unpack_shape(Bytes{200, 1, 2}) == Shape(Box{}));
}

TEST_F(Motion, SteadyMotionCostsOnlyItsRounding) {
  Item item;
  PoseTrack track(item, bounds_of(item.look.shape));
  ResidualWriter writer;
  for (int tick = 1; tick <= 500; ++tick) {
    item.pose = {Vector3{1, 2, -3} * tick / 7, Quaternion::from_axis_angle({1, 2, 3}, 0.2_fx * tick)};
    track.write_move(writer, item.pose);
  }
  EXPECT_LT(writer.take().size(), 500U * 7 * 2 / 8) << "two bits a number";
}

TEST_F(Motion, WhatAPlayerCarriesCostsNothingAndOutlivesThePlayer) {
  MotionEncoder alone(look_writer_);
  Frame frame{.items = {{.id = ItemId{1}}, {.id = ItemId{std::uint64_t{1} << 63}}}, .players = {{.item = ItemId{1}}}};
  for (int tick = 0; tick < 50; ++tick) {
    const Pose& figure = frame.items[0].pose = random_pose(100);
    frame.items[1].pose = {transform(figure, {0, 0.5_fx, 0}), figure.rotation};
    alone.add({.items = {frame.items[0]}});
    encoder_.add(frame);
    ASSERT_EQ(encoder_.dense_bytes(), alone.dense_bytes());
    alone.take();
    decoder_.load(encoder_.take());
    decoder_.advance(0);
    ASSERT_LT(error_of(decoder_.frame().items.at(1), frame.items[1]), 0.005_fx);
  }
  frame.items.erase(frame.items.begin());
  EXPECT_LT(error_of(pass(frame).items.at(0), frame.items[0]), 0.003_fx);
}

TEST_F(Motion, WhatRestsCostsNothing) {
  Frame frame;
  for (std::uint64_t id = 0; id < 100; ++id) {
    frame.items.push_back(random_item(id));
  }
  pass(frame);
  encoder_.add(frame);
  EXPECT_EQ(encoder_.pending_bytes(), 13U) << "a byte for each section";
}

TEST_F(Motion, TakesItemsInAnyOrderAndPosesOfAnyValue) {
  const Fixed most = Fixed::max();
  Frame frame{.items = {{.id = ItemId{9}, .scenery = true}, {.id = ItemId{2}}, {.id = ItemId{9}, .name = "again"}}};
  for (const Fixed value : {most, -most, most, Fixed{}}) {
    frame.items[0].pose = {{value, value, value}, {value, value, -value, value}};
    const Frame& shown = pass(frame);
    ASSERT_EQ(shown.items.size(), 2U);
    EXPECT_EQ(shown.items[1].name, "");
    EXPECT_LT(abs(shown.items[1].pose.position.x - value), 0.001_fx);
  }
}

TEST_F(Motion, AnEqualPictureIsStoredOnceAndAnUnsoundOneNever) {
  Frame frame{.items = {{.look = {.picture = {9, 9, Bytes(4)}}}}};
  std::vector<Picture> shown;
  for (std::uint64_t id = 1; id < 30; ++id) {
    if (id % 10 == 0) {
      encoder_ = MotionEncoder(look_writer_);
      decoder_ = MotionDecoder(look_reader_);
    }
    frame.items.push_back({.id = ItemId{id}, .look = {.picture = {2, 1, {1, 2, 3, 4, 5, 6, 7, 8}}}});
    shown.push_back(pass(frame).items.back().look.picture);
    ASSERT_TRUE(shown.back() == frame.items.back().look.picture);
    ASSERT_EQ(shown.back().pixels.begin(), shown.front().pixels.begin());
  }
  EXPECT_EQ(stored_.size(), 1U);
  EXPECT_TRUE(pass(frame).items.at(0).look.picture == Picture{});

  stored_[0][0] = 3;
  EXPECT_THROW(LookReader([&](ChunkKind, std::uint64_t) { return stored_[0]; }).picture_at(1), Malformed);
}

TEST_F(Motion, AnItemWhoseShapeChangesKeepsItsMotionAndItsPrecision) {
  Frame frame{.items = {{.name = std::string(100, 'n')}}};
  for (int tick = 0; tick < 200; ++tick) {
    const Fixed length = exp(Fixed(std::abs(tick - 100)) / 12) / 100;
    frame.items[0].look.shape = Cylinder{0.005_fx, length};
    frame.items[0].pose = random_pose(10);
    const Item& shown = pass(frame).items.at(0);
    ASSERT_TRUE(shown.look == frame.items[0].look);
    ASSERT_LT(error_of(shown, frame.items[0]), std::min(length / 100, 0.003_fx)) << tick;
  }
  frame.items[0].look.shape = Cylinder{0.005_fx, 38};
  encoder_.add(frame);
  EXPECT_LT(encoder_.pending_bytes(), 44U);
}

TEST_F(Motion, ThousandsOfItemsMayComeAndGoCheaply) {
  constexpr int life = 30;
  constexpr int births = 100;
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (int tick = 0; tick < 60; ++tick) {
    Frame frame;
    for (int number = std::max(tick - life, 0) * births; number < tick * births; ++number) {
      const Vector3 velocity{number % 17, 5, number % 23};
      frame.items.push_back({.id = ItemId{(std::uint64_t{1} << 56) + static_cast<std::uint64_t>(number)},
                             .look = {Sphere{0.02_fx}},
                             .pose = {velocity * (tick - number / births) / 60}});
    }
    encoder_.add(frame);
    bytes += encoder_.pending_bytes();
    count += frame.items.size();
    decoder_.load(encoder_.take());
    decoder_.advance(0);
    ASSERT_TRUE(std::ranges::equal(decoder_.frame().items, frame.items, [](const Item& shown, const Item& item) {
      return shown.id == item.id && error_of(shown, item) < 0.0001_fx;
    }));
  }
  EXPECT_LT(bytes, 9 * count) << "before compression";
}

TEST_F(Motion, KeepsWhatComesFromNoBody) {
  for (TickNumber tick = 0; tick < 200; ++tick) {
    Frame frame{.tick = tick};
    add_decor(frame);
    ASSERT_NO_FATAL_FAILURE(expect_same_decor(pass(frame), frame)) << tick;
  }
  EXPECT_TRUE(pass({}) == Frame{});
}

TEST_F(Motion, SteadyWavesAndIdleLightsCostAFewBytes) {
  Frame frame{.lights = std::vector(500, Light{.brightness = 1}), .waters = {{.swells = {{1, 2, 3, 0}, {1, 3, 2, 0}}}}};
  for (int tick = 0; tick < 20; ++tick) {
    frame.waters[0].swells[0].phase = frame.waters[0].swells[1].phase = Fixed(tick) / 7;
    encoder_.add(frame);
    const std::size_t bytes = encoder_.pending_bytes();
    ASSERT_TRUE(tick < 2 || bytes <= 19) << bytes;
    encoder_.take();
  }
}

TEST_F(Motion, TakesSurroundingsOfAnyValueButNotOfAnySize) {
  for (const Fixed value : {Fixed::max(), -Fixed::max(), Fixed::max(), Fixed{}}) {
    const Bounds region{{value, -value, value}, {-value, value, value}};
    const Frame frame{.lights = {{.id = ItemId{~std::uint64_t{0}}, .range = value}},
                      .waters = {{.region = region}},
                      .effects = {{.size = value}, {.size = -value}},
                      .diagram = region};
    ASSERT_NO_FATAL_FAILURE(expect_same_decor(pass(frame), frame));
  }
  EXPECT_THROW(encoder_.add({.lights = std::vector<Light>(max_series / 9 + 1)}), InputError);
}

TEST_F(Motion, WhoeverIsBarelyAliveStaysAlive) {
  const Frame& shown = pass({.players = {{.life = Fixed::epsilon()}, {.life = Fixed{}}, {.life = 1}}});
  EXPECT_GT(shown.players.at(0).life, Fixed{});
  EXPECT_EQ(shown.players.at(1).life, Fixed{});
  EXPECT_EQ(shown.players.at(2).life, Fixed{1});
}

TEST_F(Motion, ContactSoundsKeepTheirPlaceRoughlyAndTheirSizeAtAnyScale) {
  Frame frame{.items = {{.id = ItemId{1}}, {.id = ItemId{2}, .look = {Box{{100, 1, 100}}}, .scenery = true}}};
  for (Fixed size = 0.000001_fx; size < 1'000'000'000; size *= 1.3_fx) {
    frame.items[0].pose = random_pose(50);
    const Pose& floor = frame.items[1].pose = random_pose(1);
    const Spot spot{ItemId{2}, random_vector(50), normalized(random_vector(1))};
    frame.effects = {{Effect::Kind::impact, ItemId{1}, transform(floor, spot.point), size, {}, spot}};
    const Effect shown = pass(frame).effects.at(0);
    EXPECT_LT(length(shown.position - frame.effects[0].position), 0.06_fx);
    EXPECT_LE(abs(shown.size - size), size / 16);
    EXPECT_EQ(shown.spot.value_or(Spot{}).item, spot.item);
    EXPECT_LT(length(shown.spot.value_or(Spot{}).point - spot.point), 0.06_fx);
    EXPECT_LT(length(shown.spot.value_or(Spot{}).normal - spot.normal), 0.06_fx);
  }
}

TEST_F(Motion, SlidingCostsUnderAByteATick) {
  const auto stored_bytes = [&](bool heard) {
    MotionEncoder encoder(look_writer_);
    for (int tick = 0; tick < 60; ++tick) {
      Frame frame{.items = {{.scenery = true}}};
      for (int body = 1; body <= 20; ++body) {
        const ItemId id = item_of({static_cast<std::uint32_t>(body), 1});
        const Vector3 foot{Fixed(body * tick) / 100, 0, body};
        frame.items.push_back({.id = id, .pose = {foot + Vector3{0, 0.5_fx, 0}}});
        frame.effects.push_back({Effect::Kind::slide, id, foot, 0.6_fx * body, {}, Spot{{}, foot, {0, 1, 0}}});
      }
      frame.effects.resize(heard ? frame.effects.size() : 0);
      encoder.add(frame);
    }
    return encode_chunk(0, ChunkKind::motion, {}, encoder.take()).size();
  };
  EXPECT_LT(stored_bytes(true), stored_bytes(false) + std::size_t{20} * 60);
}

// So a later build can add sections, and still read the files that lack them.
TEST_F(Motion, ASectionInWhichNothingChangesIsLeftOut) {
  const Frame frame{.text = {"score"}, .lights = {{}}};
  pass(frame);
  encoder_.add(frame);
  const Bytes payload = encoder_.take();
  EXPECT_EQ(payload.size(), 10U) << "four sections, each with its number and size, and two flags";
  decoder_.load(payload);
  decoder_.advance(0);
  EXPECT_TRUE(decoder_.frame() == frame);
}

TEST_F(Motion, ResidualsOfAnySizeComeBackFromRunsOfAnyLength) {
  ResidualWriter writer;
  ResidualReader reader;
  for (std::uint32_t run = 0; run < 300; ++run) {
    std::vector<std::int64_t> values(run % 30);
    for (std::int64_t& value : values) {
      value = random_.below(2) == 0 ? 0 : static_cast<std::int64_t>(random_.next()) >> (2 + random_.below(62));
      writer.write(run % 3, value);
    }
    const Bytes bytes = writer.take();
    reader.start(bytes);
    for (const std::int64_t value : values) {
      ASSERT_EQ(reader.read(run % 3), value) << run;
    }
  }
}

TEST_F(Motion, AnEffectOfALaterBuildIsLeftOut) {
  const Effect known{.kind = Effect::Kind::blast, .size = 3};
  EXPECT_TRUE(pass({.effects = {{.kind = Effect::Kind{200}}, known}}).effects == std::vector{known});
}

TEST_F(Motion, NonsenseIsRefusedOrDecodesToABoundedFrame) {
  for (TickNumber tick = 40; tick < 44; ++tick) {
    Frame frame{.tick = tick};
    add_decor(frame);
    encoder_.add(frame);
  }
  const Bytes whole = encoder_.take();
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    Bytes payload = whole;
    payload.at(random_.below(static_cast<std::uint32_t>(payload.size()))) = static_cast<std::uint8_t>(random_.next());
    MotionDecoder decoder(look_reader_);
    try {
      decoder.load(payload);
      for (TickNumber tick = 0; tick < 4; ++tick) {
        decoder.advance(tick);
      }
    } catch (const Malformed&) {
      ++refused;
    }
    ASSERT_LE(decoder.frame().lights.size() + decoder.frame().waters.size(), max_series / 4);
  }
  EXPECT_GT(refused, 500);
}

TEST_F(Motion, SkipsUnknownSections) {
  const Frame frame{.items = {{.name = "crate"}}, .text = {"score"}};
  encoder_.add(frame);
  ByteWriter payload;
  payload.number(77);
  payload.text("sounds, say");
  payload.raw(encoder_.take());
  decoder_.load(payload.take());
  decoder_.advance(0);
  EXPECT_TRUE(decoder_.frame() == frame);
}

}  // namespace
}  // namespace pawl::replay
