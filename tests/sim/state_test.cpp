// The world is a value: copies and snapshots have the same future as the original.
#include <gtest/gtest.h>

#include "sim/sample_worlds.hpp"
#include "world/parts.hpp"
#include "world/snapshot.hpp"

namespace pawl::testing {
namespace {

void advance(World& world) {
  world.step();
  meddle(world);
}

TEST(State, SavingAtAnyTickAndLoadingGivesTheSameFuture) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    World original = jumble(seed, 16);
    for (int tick = 0; tick < 400; ++tick) {
      const Bytes snapshot = original.save();
      World loaded = World::load(snapshot);
      ASSERT_EQ(loaded.hash(), original.hash()) << "seed " << seed << ", tick " << tick;
      ASSERT_EQ(loaded.save(), snapshot) << "seed " << seed << ", tick " << tick;
      // Equal states that step to equal states have equal futures, by induction over the ticks.
      advance(original);
      advance(loaded);
      ASSERT_EQ(loaded.save(), original.save()) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(State, ARollbackLeavesNoTraceOfWhatWasPredicted) {
  World confirmed = jumble(4, 30);
  World predicted;
  for (int tick = 0; tick < 300; ++tick) {
    const Bytes before = confirmed.save();
    predicted = confirmed;
    predicted.random() = Random(static_cast<std::uint64_t>(tick));
    for (int ahead = 0; ahead < 4; ++ahead) {
      advance(predicted);
    }
    ASSERT_EQ(confirmed.save(), before) << "a copy changed its original at tick " << tick;
    predicted = confirmed;
    advance(predicted);
    advance(confirmed);
    ASSERT_EQ(predicted.hash(), confirmed.hash()) << tick;
  }
}

TEST(State, TheListsOfBlockHashedRecordsCoverTheirMemoryInOrder) {
  const auto check = []<class Record>(Record record) {
    Bytes memory(sizeof(Record));
    Random random(1);
    std::ranges::generate(memory, [&] { return static_cast<std::uint8_t>(random.next()); });
    std::ranges::copy(memory, reinterpret_cast<std::uint8_t*>(&record));
    EXPECT_EQ(pack(record), memory);
  };
  check(AwakeBody{});
  check(Contact{});
}

TEST(State, EveryColumnReachesTheHashOrIsRefused) {
  World world = jumble(5, 16);
  while (world.tick() < 50 || world.contact_events().empty()) {
    world.step();
  }
  const BodyId last = world.bodies().back();
  world.remove(world.bodies()[6]);
  world.apply_torque(last, {1, 1, 1});
  const Columns columns = decode(world.save());
  for (const auto& [name, column] : columns) {
    Columns changed = columns;
    changed[name].values.back() ^= 1U;
    try {
      EXPECT_NE(World::load(encode(changed)).hash(), world.hash()) << name;
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with("invalid snapshot")) << error.what();
    }
  }
}

TEST(State, ADamagedSnapshotIsRefusedOrStepsSafely) {
  World world = jumble(6, 8);
  for (int tick = 0; tick < 70; ++tick) {
    advance(world);
  }
  const Bytes whole = world.save();
  Random random(6);
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    Bytes damaged = whole;
    const auto place = static_cast<std::size_t>(random.below(damaged.size()));
    damaged[place] = static_cast<std::uint8_t>(random.next());
    EXPECT_THROW(World::load(ByteView(whole).first(place)), InputError);
    try {
      World loaded = World::load(damaged);
      loaded.step();
      loaded.step();
      const Hash hash = loaded.hash();
      EXPECT_NO_THROW(EXPECT_EQ(World::load(loaded.save()).hash(), hash)) << place;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(State, AnotherRevisionsSnapshotOpensWithoutItsCaches) {
  World world = pyramid(3);
  world.step();
  Columns columns = decode(world.save());
  ++columns.at("world.physics_revision").values[0];
  columns.at("cache.contacts.point_count").values[0] = 99;
  World loaded = World::load(encode(columns));
  EXPECT_TRUE(state_of(loaded).contacts.empty());
  for (const BodyId body : world.bodies()) {
    EXPECT_EQ(loaded.pose(body), world.pose(body));
  }
}

TEST(State, ASnapshotFromANewerPawlSaysSo) {
  Bytes snapshot = World().save();
  ++snapshot[9];
  try {
    World::load(snapshot);
    ADD_FAILURE() << "it was loaded";
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("newer"), std::string::npos);
  }
}

}  // namespace
}  // namespace pawl::testing
