// Seats, ticks and a game on top of a world.
#include <gtest/gtest.h>

#include "pawl/sim/difference.hpp"
#include "sim/sample_worlds.hpp"

namespace pawl::testing {
namespace {

const Marbles& marbles_of(const Simulation& simulation) { return dynamic_cast<const Marbles&>(simulation.game()); }

Simulation started() {
  Simulation simulation(jumble(1, 5), Marbles());
  simulation.step({.changes = {{.seat = Seat{3}, .name = "three"}, {.seat = Seat{1}, .name = "one"}}});
  return simulation;
}

TEST(Simulation, SeatsComeAndGoAndNonsenseIsIgnored) {
  Simulation simulation = started();
  simulation.step({.changes = {{.seat = Seat{1}, .name = "twice"},
                               {.seat = Seat{200}},
                               {.kind = SeatChange::Kind::left, .seat = Seat{9}},
                               {.kind = SeatChange::Kind::left, .seat = Seat{3}}},
                   .intents = {{.seat = Seat{3}}, {.seat = Seat{77}}}});
  ASSERT_EQ(simulation.occupants().size(), 1U);
  EXPECT_EQ(simulation.occupants()[0].name, "one");
  EXPECT_EQ(marbles_of(simulation).marbles.size(), 1U);
}

TEST(Simulation, AnIntentReachesOnlyItsSeat) {
  Simulation simulation = started();
  simulation.step({.intents = {{Seat{3}, simulation.game().control({.right = 60})}}});
  EXPECT_EQ(round(simulation.world().velocity(marbles_of(simulation).marbles[0].body).x), 1);
  EXPECT_EQ(simulation.world().velocity(marbles_of(simulation).marbles[1].body).x, 0);
}

TEST(Simulation, APausedTickCountsButMovesNothing) {
  Simulation simulation = started();
  const Hash world = simulation.world().hash();
  const Hash whole = simulation.hash();
  simulation.step({.paused = true});
  EXPECT_EQ(simulation.tick(), 2U);
  EXPECT_EQ(simulation.world().hash(), world);
  EXPECT_NE(simulation.hash(), whole);
}

TEST(Simulation, CopiesAndSnapshotsCarryTheGame) {
  Simulation simulation = started();
  while (marbles_of(simulation).contacts == 0) {
    simulation.step({});
  }
  const Simulation copy = simulation;
  Frame frame;
  Simulation::load(copy.save(), Marbles()).present(frame);
  EXPECT_EQ(frame.text, std::vector{std::to_string(marbles_of(simulation).contacts)});
  ASSERT_EQ(frame.players.size(), 2U);
  EXPECT_EQ(frame.players[1].name, "three");
  EXPECT_EQ(World::load(copy.save()).hash(), simulation.world().hash());

  Marbles other;
  other.name = "other";
  EXPECT_THROW(Simulation::load(copy.save(), other), InputError);
}

TEST(Difference, NamesTheBodyTheFieldAndBothValues) {
  const Simulation first = started();
  Simulation second = first;
  EXPECT_FALSE(first_difference(first.save(), second.save()));
  const BodyId body = *second.world().find("stack1");
  second.world().set_velocity(body, second.world().velocity(body) + Vector3{0, 0, Fixed::epsilon()});
  const Difference found = first_difference(first.save(), second.save()).value();
  EXPECT_EQ(found.body, "stack1");
  EXPECT_EQ(found.field, "velocity.z");
  EXPECT_NE(found.first_value, found.second_value);

  second.world().remove(*second.world().find("paddle"));
  EXPECT_EQ(first_difference(first.save(), second.save())->body, "paddle");
}

TEST(Difference, NamesOtherStateWhenNoBodyDiffers) {
  Marbles game;
  const Bytes first = Simulation(World(), game).save();
  game.contacts = 5;
  const Difference found = first_difference(first, Simulation(World(), game).save()).value();
  EXPECT_EQ(found.body + "|" + found.field + "|" + found.first_value + "|" + found.second_value, "|game.contacts|0|5");
}

}  // namespace
}  // namespace pawl::testing
