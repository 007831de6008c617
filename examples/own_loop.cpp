// A match in your own loop, with only pawl::match: a server and one player on loopback, for two seconds.
// Where this prints, your engine would draw and play sounds. docs/matches.md explains each call.
#include <array>
#include <exception>
#include <iostream>
#include <pawl/net/match.hpp>
#include <pawl/sim/basic_game.hpp>

namespace {

using namespace pawl;

/// Each player has a ball. An input rolls it along x, and a command makes it hop.
class Hoppers final : public BasicGame<Hoppers> {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"hoppers"}; }
  void fields(Fields& field) override {
    field("balls", balls_);
    field("hopped", hopped_);
  }

  void join(World& world, Seat seat) override {
    balls_[seat] = world.add({.shape = Sphere{}, .position = {0, 1, 2 * static_cast<int>(seat)}});
  }
  void leave(World& world, Seat seat) override { world.remove(balls_[seat]); }

  void step(World& world, std::span<const SeatIntent> intents) override {
    hopped_.clear();
    for (const SeatIntent& each : intents) {
      const BodyId ball = balls_[each.seat];
      Vector3 velocity = world.velocity(ball);
      velocity.x = each.intent.input.empty() ? 0 : 2;
      if (!each.intent.commands.empty()) {
        velocity.y = 3;
        hopped_.push_back(ball);
      }
      world.set_velocity(ball, velocity);
    }
  }

  void present(const World& world, Frame& frame) const override {
    for (Player& player : frame.players) {
      player.item = item_of(balls_[player.seat]);
    }
    for (const BodyId ball : hopped_) {
      if (world.contains(ball)) {
        frame.effects.push_back(
            {.kind = Effect::Kind::blast, .source = item_of(ball), .position = world.pose(ball).position});
      }
    }
  }

 private:
  PerSeat<BodyId> balls_;
  std::vector<BodyId> hopped_;
};

void draw(const Match& match, const Match::View& view) {
  for (const Player& player : view.current->players) {
    if (const std::optional<Pose> pose = view.pose(player.item)) {
      std::cout << "tick " << view.current->tick << ": my ball is at x = " << to_string(pose->position.x) << '\n';
    }
  }
  const Match::Statistics statistics = match.statistics();
  std::cout << "  round trip " << statistics.round_trip.count() << " us, " << statistics.rollback_depth
            << " ticks predicted, " << statistics.input_delay << " ticks of input delay\n";
}

void play(const Match::MarkedEffect& effect) {
  constexpr std::array marks{"predicted", "confirmed", "cancelled"};
  std::cout << "tick " << effect.tick << ": hop: " << marks.at(static_cast<std::size_t>(effect.mark))
            << (effect.fresh ? ", so play its sound" : "") << '\n';
}

bool run() {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{100, 1, 100}}, .position = {0, -0.5_fx, 0}});
  const Simulation first(std::move(world), Hoppers());

  auto socket = net::open_enet({"127.0.0.1", 0});
  const net::Address address{"127.0.0.1", socket->port()};
  Match server = Match::host(std::move(socket), first, {.players = 1, .last_tick = 120}, {.spectate = true});
  Match match = Match::join(net::open_enet({"127.0.0.1", 0}), address, Hoppers(), {.name = "blue"});

  // In place of a keyboard: keep rolling, and hop twice a second.
  int asked = 0;
  const IntentSource player = [&](const Simulation& /*confirmed*/, Seat /*seat*/) {
    return Intent{.input = {1}, .commands = std::vector<Bytes>(++asked % 30 == 15 ? 1 : 0)};
  };

  TickNumber next_drawing = 30;
  while (!match.done() || !server.done()) {
    server.poll();
    for (const Match::Event& event : match.poll(player)) {
      if (const auto* started = std::get_if<Match::Started>(&event)) {
        std::cout << "started at tick " << started->tick << '\n';
      }
    }
    if (const std::optional<Match::View> view = match.view()) {
      for (const Match::MarkedEffect& effect : view->effects) {
        play(effect);
      }
      if (view->current->tick >= next_drawing) {
        next_drawing += 30;
        draw(match, *view);
      }
    }
    server.wait(std::chrono::milliseconds(2));  // In a game, the display's refresh sets the pace.
  }
  const bool agreed = match.simulation()->hash() == server.simulation()->hash();
  std::cout << (agreed ? "both peers ended on " : "the server did not end on ") << to_string(match.simulation()->hash())
            << '\n';
  return agreed;
}

}  // namespace

int main() {
  try {
    return run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
