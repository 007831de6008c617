// Which effects are played, how many at once, and on what.
#include <gmock/gmock.h>

#include <thread>

#include "sound/speakers.hpp"
#include "sound/studio.hpp"

namespace pawl::testing {
namespace {

using render::Speakers;

/// The level while the frame is shown a few times over, as a window does when nothing advances.
double level_while_held(Studio& studio) {
  studio.left = {};
  for (int picture = 0; picture < 6; ++picture) {
    studio.hold();
  }
  return studio.left.level();
}

/// It has played a knock to its end, and is still at the knock's frame.
Studio paused_at_a_knock() {
  Studio studio;
  studio.emit(Effect::Kind::impact, 500);
  EXPECT_GT(level_while_held(studio), 0.01);
  level_while_held(studio);
  level_while_held(studio);
  return studio;
}

TEST(Playing, APauseRepeatsNothing) {
  Studio studio = paused_at_a_knock();
  EXPECT_EQ(level_while_held(studio), 0);
}

TEST(Playing, ARollbackRepeatsNothingButMayAddSomething) {
  Studio studio = paused_at_a_knock();
  studio.frame.tick += 2;
  EXPECT_EQ(level_while_held(studio), 0) << "the same knock, two ticks later";
  studio.emit(Effect::Kind::gunfire, 1);
  EXPECT_GT(level_while_held(studio), 0.01);
}

TEST(Playing, SeeksAndStepsBackAreSilentAndPlayGoesOnAfterThem) {
  for (const TickNumber tick : {99U, 10U, 400U}) {
    Studio studio = paused_at_a_knock();
    studio.frame.tick = tick;
    studio.emit(Effect::Kind::blast, 5);
    EXPECT_EQ(level_while_held(studio), 0) << tick;
    studio.advance();
    EXPECT_GT(studio.hear(Effect::Kind::gunfire, 1).level(), 0.01) << tick;
  }
}

TEST(Playing, SlowAndFastPlayKeepThePitchUntilItIsADin) {
  const auto shot_at = [](Fixed speed) {
    Studio studio{.speed = speed};
    studio.run(1);
    return studio.hear(Effect::Kind::gunfire, 1, 0.1 * real(speed)).part(0, 0.09);
  };
  const Signal usual = shot_at(1);
  for (const Fixed speed : {0.5_fx, 2_fx}) {
    EXPECT_NEAR(shot_at(speed).level() / usual.level(), 1, 0.2);
    EXPECT_NEAR(shot_at(speed).brightness() / usual.brightness(), 1, 0.2);
  }
  EXPECT_EQ(shot_at(8).level(), 0);
}

void emit_many(Studio& studio, Effect::Kind kind, Fixed size, const Vector3& position) {
  for (std::uint64_t source = 10; source < 300; ++source) {
    studio.frame.effects.push_back({kind, ItemId{source}, position, size});
  }
}

TEST(Voices, GoToTheLoudest) {
  Studio studio;
  emit_many(studio, Effect::Kind::teleport, 1, {900, 0, 0});
  const double crowd = studio.run(0.1).level();
  EXPECT_GT(studio.hear(Effect::Kind::gunfire, 1, 0.1).level(), 10 * crowd);

  Studio alone;
  alone.emit(Effect::Kind::pickup, 0);
  alone.frame.effects[0].position = {0, 0, -300};
  Studio many;
  emit_many(many, Effect::Kind::pickup, 0, {0, 0, -300});
  EXPECT_NEAR(many.run(0.1).level() / alone.run(0.1).level(), render::sound::most_voices, 0.5);
}

TEST(Voices, DoNotClip) {
  Studio studio;
  emit_many(studio, Effect::Kind::blast, 10, {-1, 0, 0});
  // A soundtrack's whole numbers could not show what went over.
  render::sound::Mixer mixer(render::sound::open_output(render::sound::Destination::loopback));
  const Frame before{.tick = studio.frame.tick - 1};
  mixer.play({before, before}, {}, 0);
  mixer.play({before, studio.frame}, {}, 1);
  std::vector<float> samples(sample_rate);
  mixer.output().render(samples);
  const auto [lowest, highest] = std::ranges::minmax(samples);
  EXPECT_GT(highest, 0.5);
  EXPECT_LE(std::max(-lowest, highest), 1.0001);
}

TEST(Soundtrack, KeepsTimeAtAnyTickRateAndMakesAWav) {
  Soundtrack track;
  for (Frame frame{.tick_rate = 70}; frame.tick < 70; ++frame.tick) {
    track.add(frame, {});
  }
  EXPECT_EQ(track.take().size(), 2 * sample_rate);
  EXPECT_THROW(track.add({}, {}, 0), InputError);

  const Bytes wav = to_wav(std::array<std::int16_t, 2>{0x0102, -2});
  using namespace std::string_literals;
  EXPECT_EQ(std::string(wav.begin(), wav.end()),
            "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data\4\0\0\0\2\1\xfe\xff"s);
}

Speakers::State state_after_a_shot(Speakers& speakers) {
  Frame frame;
  do {
    std::this_thread::yield();
    speakers.play(frame, frame);
  } while (speakers.state() == Speakers::State::opening);
  speakers.play(frame, {.tick = 1, .effects = {{.kind = Effect::Kind::gunfire, .size = 1}}});
  return speakers.state();
}

TEST(Speakers, OpenADeviceOnlyOnceTheyAreTurnedUp) {
  Speakers speakers;
  speakers.set_volume(0);
  EXPECT_EQ(state_after_a_shot(speakers), Speakers::State::closed);
  speakers.set_volume(1);
  EXPECT_EQ(state_after_a_shot(speakers), Speakers::State::open);
}

/// ALSA with no configuration knows of no device, and both it and OpenAL would say so.
[[noreturn]] void play_with_no_device() {
  setenv("ALSOFT_DRIVERS", "alsa", 1);
  setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
  unsetenv("ALSOFT_LOGLEVEL");
  Speakers speakers;
  std::exit(state_after_a_shot(speakers) == Speakers::State::absent ? 0 : 1);
}

TEST(Speakers, WithNoDeviceAreNoErrorAndPrintNothing) {
  // OpenAL reads its environment once, so this takes a fresh process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(play_with_no_device(), ::testing::ExitedWithCode(0), ::testing::Eq(""));
}

}  // namespace
}  // namespace pawl::testing
