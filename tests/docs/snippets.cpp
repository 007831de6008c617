// The docs' C++ that is in no example, with what it takes for granted. It is compiled and never run.
// tests/tools/docs_test.cpp checks that the docs say the same, so change both.
#include <pawl/net/match.hpp>
#include <pawl/render/offscreen.hpp>
#include <pawl/render/soundtrack.hpp>
#include <pawl/render/window.hpp>
#include <pawl/replay/playback.hpp>
#include <pawl/sim/basic_game.hpp>
#include <pawl/sim/breaking.hpp>
#include <pawl/sim/character.hpp>
#include <pawl/sim/integrator.hpp>
#include <pawl/sim/particle.hpp>
#include <pawl/sim/projectile.hpp>
#include <pawl/sim/senses.hpp>
#include <pawl/sim/sync_test.hpp>
#include <pawl/sim/water.hpp>

namespace docs {

// breaking.md
void score(std::uint64_t user_id);
void breaking(pawl::World& world, pawl::BodyId pane) {
  using namespace pawl;
  set_health(world, pane, {.health = 20, .shatter = ShatterDef{}});
  explode(world, {.position = {2, 1, 0}, .radius = 4, .damage = 100});
  world.step();
  for (const BreakEvent& event : break_events(world)) {
    score(event.user_id);
  }
}

// characters.md
void hurt(pawl::BodyId character, pawl::Fixed speed);
void characters(pawl::World& world, const pawl::Vector3& stick, const pawl::Vector3& aim, bool running,
                bool jump_pressed) {
  const pawl::BodyId hero = pawl::add_character(world, {.name = "hero", .position = world.spawns()[0]});

  // Each tick:
  pawl::set_walk(world, hero, stick * (running ? 7 : 4));
  pawl::set_facing(world, hero, aim);
  if (jump_pressed) {
    pawl::jump(world, hero);
  }
  world.step();
  for (const pawl::LandingEvent& landing : pawl::landing_events(world)) {
    hurt(landing.character, landing.speed);
  }
}

// matches.md
pawl::Controls read_controls();
void announce(const pawl::Match::Event& event);
void draw(const pawl::Match::View& view);
void matches(const pawl::World& world, const pawl::Game& game, bool hosting, const std::string& address) {
  using namespace pawl;

  Match match = hosting ? Match::host(net::open_enet({}), Simulation(world, game), {.players = 2}, {.name = "red"})
                        : Match::join(net::open_enet({.port = 0}), net::parse_address(address), game, {.name = "blue"});

  const IntentSource player = [&](const Simulation&, Seat) { return game.control(read_controls()); };
  while (!match.done()) {
    for (const Match::Event& event : match.poll(player)) {
      announce(event);  // Joined, Chat, Desync, Finished and so on.
    }
    if (const std::optional<Match::View> view = match.view()) {
      draw(*view);  // A server calls match.wait() instead.
    }
  }
}

// ode.md
void ode() {
  using State = std::array<pawl::Fixed, 2>;
  const auto spring = [](pawl::Fixed /*time*/, const State& y) { return State{y[1], -y[0]}; };
  State y{1, 0};
  y = pawl::integrate(pawl::Integrator::verlet, spring, /*time=*/0, y, pawl::TimeStep(1, 60));
}

// particles.md
void particles(pawl::World& world, pawl::BodyId crane) {
  const auto rope = pawl::add_rope(world, {.from = {0, 4, 0}, .to = {0, 1, 0}});
  pawl::pin(world, rope.front(), crane);
  pawl::remove_links(world, rope[9], rope[10]);  // Cuts it.
}

// physics.md
void physics(pawl::World& world) {
  pawl::ThreadPool pool(4);
  world.step({.threads = &pool});
}

// projectiles.md
void wound(pawl::BodyId body, pawl::Vector3 point, pawl::Vector3 normal, pawl::Vector3 direction, pawl::Fixed speed,
           pawl::Fixed damage);
void projectiles(pawl::World& world, pawl::BodyId shooter, const pawl::Vector3& muzzle, const pawl::Vector3& aim) {
  pawl::launch(world, {.position = muzzle,
                       .velocity = aim * 400,
                       .lifetime = 3,
                       .on_hit = pawl::OnHit::stop,
                       .damage = 25,
                       .ignore = shooter});
  world.step();
  for (const pawl::ProjectileEvent& hit : pawl::projectile_events(world)) {
    wound(hit.body, hit.point, hit.normal, hit.direction, hit.speed, hit.damage);
  }
}

// rendering.md
void rendering(const pawl::Frame& frame) {
  const pawl::PictureSize size{640, 360};
  pawl::Offscreen offscreen({.size = size, .quality = pawl::Quality::medium});
  const pawl::Bytes png = pawl::to_png(offscreen.draw(frame, pawl::overview(frame, size)));
}

// senses.md
bool senses(const pawl::World& world, pawl::BodyId guard, pawl::BodyId thief) {
  using namespace pawl;
  const Vector3 chest = world.centre_of_mass(thief);
  const bool seen = can_see(world, guard, Sight{}, chest, thief);
  const bool heard = can_hear(world, world.centre_of_mass(guard), chest, 1.5_fx);
  return seen || heard;
}

// sound.md
pawl::Bytes wav_of(const pawl::Recording& recording, const pawl::Camera& camera) {
  pawl::Soundtrack track;  // Throws SoundError without OpenAL.
  pawl::FramePlayback playback(recording);
  do {
    track.add(playback.frame(), camera);
  } while (playback.step());
  return pawl::to_wav(track.take());  // Stereo, 48 kHz, 16 bits.
}

// testing.md
std::vector<std::string> testing(const pawl::World& world, const pawl::Game& game, std::span<const pawl::Tick> ticks) {
  pawl::Simulation match(world, game);
  pawl::SyncTest test(match, game);
  for (const pawl::Tick& tick : ticks) {
    match.step(tick);
    if (const auto fault = test.check(tick, match)) {
      return pawl::explain(*fault);
    }
  }
  return {};
}

// viewer.md
void viewer(pawl::Seat my_seat, const pawl::Frame& previous, const pawl::Frame& current, pawl::Fixed fraction_of_tick) {
  pawl::Window window("My game");
  window.follow(my_seat);
  while (window.poll()) {
    // Whenever a tick is due: step with game.control(window.read_controls()), and keep the last two frames.
    window.draw(previous, current, fraction_of_tick);
  }
}

// water.md
void water(pawl::World& world) {
  const pawl::WaterId lake = pawl::add_water(world, {.min = {-20, -5, -20}, .max = {20, 0, 20}});
  world.step();
  for (const pawl::WaterEvent& event : pawl::water_events(world)) {
    if (event.kind == pawl::WaterEvent::Kind::splash) {
      pawl::raise_wave(world, event.position, event.speed / 50);
    }
  }
  pawl::remove_water(world, lake);
}

// tutorial.md
using namespace pawl;

class Sumo final : public BasicGame<Sumo> {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {.name = "sumo", .rules_version = 1}; }
  void fields(Fields& /*field*/) override {}
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}
  void step(World& /*world*/, std::span<const SeatIntent> /*seats*/) override {}
};

std::unique_ptr<Game> tutorial() { return Sumo().clone(); }

}  // namespace docs
