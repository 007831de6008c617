// What a player sees, through the whole match.
#include <map>

#include "net/match/room.hpp"

namespace pawl {
namespace {

using Mark = Match::MarkedEffect::Mark;

/// The push game, in which each command also makes an effect whose size counts them.
class DrumGame final : public Game {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"drum"}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<DrumGame>(*this); }
  void fields(Fields& field) override {
    game_.fields(field);
    field("beats", beats_);
    field("struck", struck_);
  }
  void join(World& world, Seat seat) override { game_.join(world, seat); }
  void leave(World& world, Seat seat) override { game_.leave(world, seat); }
  void step(World& world, std::span<const SeatIntent> intents) override {
    game_.step(world, intents);
    struck_.clear();
    for (const SeatIntent& each : intents) {
      if (!each.intent.commands.empty()) {
        struck_.push_back(each.seat);
        ++beats_.at(static_cast<std::size_t>(each.seat));
      }
    }
  }
  void present(const World& /*world*/, Frame& frame) const override {
    frame.effects.clear();  // The yard's own impacts are no beats.
    for (const Seat seat : struck_) {
      const auto index = static_cast<std::size_t>(seat);
      frame.effects.push_back({.source = ItemId{index}, .size = beats_.at(index)});
    }
  }
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const override {
    return game_.make_bot(seat, seed);
  }

  [[nodiscard]] std::size_t beats() const { return beats_[0] + beats_[1]; }

 private:
  PushGame game_;
  std::array<std::uint32_t, 2> beats_{};
  std::vector<Seat> struck_;
};

class Views : public Room {
 protected:
  static constexpr net::Duration frame_time{16'667};

  Views() { poll_gap = frame_time; }

  Match::View next_frame(Machine& machine) {
    std::ranges::for_each(machines, &Machine::poll);
    const Match::View view = machine.match->view().value();
    network.advance(frame_time);
    return view;
  }
};

TEST_F(Views, TheLocalPlayerAnswersWithinAFrameAt150Milliseconds) {
  host({.players = 2});
  Machine& client = join({}, far_link);
  EXPECT_FALSE(client.match->view());
  std::uint8_t stick = 2;
  client.player = [&](const Simulation&, Seat) { return Intent{.input = {stick}}; };
  run(2s);
  const BodyId ball = client.match->simulation()->world().bodies().back();
  for (int frame = 0; frame < 120; ++frame) {
    ASSERT_EQ(next_frame(client).pose(item_of(ball)).value().position.x, 0);
  }

  stick = 4;
  next_frame(client);
  EXPECT_GT(next_frame(client).pose(item_of(ball)).value().position.x, 0);
  EXPECT_GT(client.match->predicted()->world().pose(ball).position.x, 0);
  EXPECT_EQ(client.match->simulation()->world().pose(ball).position.x, 0);
  EXPECT_EQ(client.match->statistics().input_delay, 0U);
  EXPECT_GE(client.match->statistics().rollback_depth, 9U);
}

TEST_F(Views, NothingIsPredictedUnlessSomebodyLooks) {
  host({.players = 2});
  const Machine& client = join({}, far_link);
  run(2s);
  EXPECT_GT(client.tick(), 30U);
  EXPECT_EQ(client.match->statistics().rollback_depth, 0U);
}

TEST_F(Views, PredictionRaisesNoDesyncAndRepeatsNoEffect) {
  const Machine& first = host({.players = 2, .last_tick = 900}, {}, {push_yard().world(), DrumGame()});
  Machine& client = join({.record = folder / "client.replay"}, bad_link, DrumGame());
  run_until([&] { return client.match->simulation() != nullptr; });
  std::map<std::pair<ItemId, Fixed>, int> played;
  std::map<Mark, std::size_t> marks;
  while (!client.match->done() && network.now() < 60s) {
    for (const Match::MarkedEffect& each : next_frame(client).effects) {
      played[{each.effect.source, each.effect.size}] += each.fresh ? 1 : 0;
      ++marks[each.mark];
    }
  }
  finish();
  expect_same_end(Reason::last_tick);
  EXPECT_THAT(client.all<Match::Desync>(), IsEmpty());
  EXPECT_THAT(expect_recording("client.replay", first.only<Match::Finished>().hash, DrumGame()), IsEmpty());
  const std::size_t beats = dynamic_cast<const DrumGame&>(first.match->simulation()->game()).beats();
  EXPECT_EQ(played.size(), beats);
  for (const auto& [beat, times] : played) {
    EXPECT_EQ(times, 1) << "beat " << beat.second.raw() / Fixed(1).raw() << " of seat " << static_cast<int>(beat.first);
  }
  EXPECT_EQ(marks[Mark::confirmed], beats);
  EXPECT_GT(marks[Mark::predicted], 10U);
}

TEST_F(Views, ASpectatorsPictureMovesEvenlyThoughTicksDoNot) {
  host({});
  Machine& spectator = join({.spectate = true}, bad_link);
  run(2s);
  int uneven = 0;
  Fixed before{};
  for (int frame = -150; frame < 600; ++frame) {
    const Match::View view = next_frame(spectator);
    const Fixed position = Fixed(view.previous->tick) + view.fraction * (view.current->tick - view.previous->tick);
    ASSERT_GE(position, before);
    uneven += frame >= 0 && abs(position - before - 1) > 0.3_fx ? 1 : 0;
    before = position;
    EXPECT_LT(spectator.tick() - position, 6);
  }
  EXPECT_LT(uneven, 18) << "of 600 frames";
}

}  // namespace
}  // namespace pawl
