// Games with deliberate faults, under the sync test.
#include "pawl/sim/sync_test.hpp"

#include <gmock/gmock.h>

namespace pawl::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using Cause = SyncFault::Cause;

enum class Flaw : std::uint8_t {
  none,
  unlisted_timer,
  unlisted_in_list,
  unlisted_list,
  unlisted_body,
  only_shown,
  listed_but_not_cloned,
  neither_listed_nor_cloned,
  global,
  shared,
};

struct Gunner {
  std::uint32_t ammunition = 9;
  std::uint32_t heat = 0;
  std::uint32_t hits = 0;

  void fields(Fields& field) {
    field("ammunition", ammunition);
    field("hits", hits);
  }
};

/// Kicks a ball on every tenth tick, by a count that each flaw keeps in another wrong place.
class Kicker final : public Game {
 public:
  explicit Kicker(Flaw flaw) : flaw_(flaw) {}

  [[nodiscard]] GameIdentity identity() const override { return {"kicker"}; }

  [[nodiscard]] std::unique_ptr<Game> clone() const override {
    auto copy = std::make_unique<Kicker>(*this);
    copy->kicks_ = flaw_ == Flaw::listed_but_not_cloned ? 0 : kicks_;
    copy->timer_ = flaw_ == Flaw::neither_listed_nor_cloned ? 0 : timer_;
    return copy;
  }

  void fields(Fields& field) override {
    field("kicks", kicks_);
    field("count", count_);
    field("gunners", gunners_);
  }

  void join(World& world, Seat /*seat*/) override { remembered_ = *world.find("ball"); }
  void leave(World& /*world*/, Seat /*seat*/) override {}

  void step(World& world, std::span<const SeatIntent> /*intents*/) override {
    if (advance() % 10 == 0) {
      world.set_velocity(flaw_ == Flaw::unlisted_body ? remembered_ : *world.find("ball"), {0, 5, 0});
      ++kicks_;
      ++shown_;
    }
  }

  void present(const World& /*world*/, Frame& frame) const override {
    frame.text = {std::to_string(flaw_ == Flaw::only_shown ? shown_ : kicks_)};
  }
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override { return {}; }

 private:
  std::uint32_t advance() {
    static std::uint32_t everywhere = 0;
    switch (flaw_) {
      case Flaw::unlisted_timer:
      case Flaw::neither_listed_nor_cloned:
        return ++timer_;
      case Flaw::unlisted_in_list:
        return ++gunners_[1].heat;
      case Flaw::unlisted_list:
        tally_.push_back(1);
        return static_cast<std::uint32_t>(tally_.size());
      case Flaw::global:
        return ++everywhere;
      case Flaw::shared:
        return ++*shared_;
      default:
        return ++count_;
    }
  }

  std::uint32_t kicks_ = 0;
  std::uint32_t timer_ = 0;
  std::uint32_t count_ = 0;
  std::uint32_t shown_ = 0;
  std::vector<Gunner> gunners_{2};
  std::vector<std::uint8_t> tally_;
  std::shared_ptr<std::uint32_t> shared_ = std::make_shared<std::uint32_t>(0);
  BodyId remembered_;
  Flaw flaw_;
};

std::optional<SyncFault> first_fault(Flaw flaw, std::optional<TickNumber> meddle_at = {}) {
  World world;
  const BodyId ball = world.add({.name = "ball", .shape = Sphere{1}});
  const Kicker game(flaw);
  Simulation match(world, game);
  SyncTest test(match, game);
  for (Tick tick{.changes = {{}}}; match.tick() < 35; tick = {}) {
    match.step(tick);
    if (match.tick() == meddle_at) {
      match.world().set_velocity(ball, {1, 0, 0});
    }
    if (auto fault = test.check(tick, match)) {
      return fault;
    }
  }
  return std::nullopt;
}

TEST(SyncTest, ASoundGamePasses) { EXPECT_FALSE(first_fault(Flaw::none)); }

TEST(SyncTest, AMemberThatIsNotListedIsFoundBetweenItsNeighbours) {
  const SyncFault fault = first_fault(Flaw::unlisted_timer).value();
  EXPECT_EQ(fault.cause, Cause::fields);
  EXPECT_EQ(fault.tick, 10U);
  EXPECT_EQ(fault.difference.body, "ball");
  EXPECT_THAT(fault.suspects,
              Contains(AllOf(HasSubstr("game between 'kicks' and 'count'"), HasSubstr("09 has become 00"))));
  EXPECT_THAT(explain(fault).front(), HasSubstr("tick 10: state is missing from Game::fields"));
}

TEST(SyncTest, SoIsOneInAnElementOfAList) {
  EXPECT_THAT(first_fault(Flaw::unlisted_in_list).value().suspects,
              Contains(HasSubstr("game.gunners[1] between 'ammunition' and 'hits'")));
}

TEST(SyncTest, SoIsAWholeList) {
  EXPECT_THAT(first_fault(Flaw::unlisted_list).value().suspects,
              Contains(AllOf(HasSubstr("after 'gunners'"), HasSubstr("has become empty"))));
}

TEST(SyncTest, AStepThatThrowsAfterLoadingIsAFault) {
  const SyncFault fault = first_fault(Flaw::unlisted_body).value();
  EXPECT_EQ(fault.cause, Cause::fields);
  EXPECT_THAT(fault.difference.second_value, HasSubstr("the error"));
}

TEST(SyncTest, StateThatIsOnlyShownIsFoundInTheFrame) {
  const SyncFault fault = first_fault(Flaw::only_shown).value();
  EXPECT_EQ(fault.cause, Cause::fields);
  EXPECT_EQ(fault.tick, 11U);
  EXPECT_EQ(to_string(fault.difference), "frame.text[0]: '1' against '0'");
}

TEST(SyncTest, AFieldThatACopyLosesIsNamed) {
  const SyncFault fault = first_fault(Flaw::listed_but_not_cloned).value();
  EXPECT_EQ(fault.cause, Cause::clone);
  EXPECT_EQ(to_string(fault.difference), "game.kicks: 1 against 0");
}

TEST(SyncTest, StateMayBeMissingFromBoth) {
  const SyncFault fault = first_fault(Flaw::neither_listed_nor_cloned).value();
  EXPECT_EQ(fault.cause, Cause::fields_and_clone);
  EXPECT_THAT(fault.suspects, Contains(HasSubstr("between 'kicks' and 'count'")));
}

TEST(SyncTest, StateOutsideTheGameDoesNotRepeat) {
  EXPECT_EQ(first_fault(Flaw::global).value().cause, Cause::unrepeatable);
  EXPECT_EQ(first_fault(Flaw::shared).value().cause, Cause::unrepeatable);
  const SyncFault meddled = first_fault(Flaw::none, 4).value();
  EXPECT_EQ(meddled.cause, Cause::unrepeatable);
  EXPECT_EQ(meddled.tick, 4U);
}

}  // namespace
}  // namespace pawl::testing
