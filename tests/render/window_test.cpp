#include "pawl/render/window.hpp"

#include <gmock/gmock.h>

#include <chrono>

#include "render/stage.hpp"
#include "render/virtual_display.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Windows : public testing::Test {
 protected:
  Windows() {
    frame.players = {{Seat{0}, "", add(frame, Capsule{0.3_fx, 2}, {-15, 1, 0}, red).id},
                     {Seat{1}, "", add(frame, Capsule{0.3_fx, 2}, {15, 1, 0}, green).id}};
    previous = frame;
    display.act("mousemove 100 100");
  }

  /// Draws until the condition holds. Only a failing test meets the time limit.
  template <typename Condition>
  bool eventually(Condition condition) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (std::chrono::steady_clock::now() < limit) {
      window.poll();
      if (window.draw(previous, frame, 0.5_fx, overlay) && condition()) {
        return true;
      }
    }
    return false;
  }

  /// Events come in order, so once a last key has arrived, so has everything before it.
  void act(const std::string& actions) {
    display.act(actions + " key End");
    keys.clear();
    ASSERT_TRUE(eventually([&] {
      std::ranges::copy(window.read_keys(), std::back_inserter(keys));
      return std::erase(keys, Key::end) > 0;
    }));
  }

  bool shows_close_up(Colour tint) {
    return eventually([&] { return find(display.screenshot(), tint).extent().y > 40; });
  }

  VirtualDisplay display;
  Window window{"test", validated({320, 240})};
  Frame frame = frame_with_floor();
  Frame previous;
  std::vector<std::string> overlay;
  std::vector<Key> keys;
};

TEST_F(Windows, ShowFramesThroughResizingAndMinimisingUntilClosed) {
  previous.items[1].pose.position.z = -8;
  overlay = {"■ status"};
  const auto shows_overview = [&](PictureSize size) {
    const glm::vec2 expected = pixel_of({-15, 1, -4}, overview(interpolate(previous, frame, 0.5_fx), size), size);
    return eventually([&] {
      const Picture picture = display.screenshot();
      return distance(find(picture, red).centre(), expected) < 2 &&
             distance(find_text(picture).low, glm::vec2(0, size.height)) < 40;
    });
  };
  EXPECT_TRUE(shows_overview({320, 240}));

  // A software renderer stretches the last of these from a smaller picture.
  for (const PictureSize size : {PictureSize{1, 1}, PictureSize{301, 403}, PictureSize{1000, 600}}) {
    display.resize(size);
    // A picture has ended once the next one is taken on.
    int pictures = 0;
    ASSERT_TRUE(eventually([&] { return window.size() == size && ++pictures == 3; }));
  }
  act("key o");
  EXPECT_TRUE(shows_overview({1000, 600}));

  display.set_minimised(true);
  for (int attempt = 0; attempt < 50; ++attempt) {
    ASSERT_FALSE(window.draw(frame, frame, 0));
  }
  display.set_minimised(false);
  EXPECT_TRUE(eventually([&] { return window.poll(); }));
  display.ask_to_close();
  EXPECT_TRUE(eventually([&] { return !window.poll(); }));
}

TEST_F(Windows, KeysReachControlsAndNoPressIsLost) {
  window.follow(Seat{0});
  act("keydown w keydown a keydown Shift_L key space key Right key comma");
  EXPECT_THAT(keys, testing::ElementsAre(Key::space, Key::right, Key::comma));
  int pictures = 0;
  ASSERT_TRUE(eventually([&] { return ++pictures == 5; }));

  const Controls first = window.read_controls();
  EXPECT_EQ(first.forward, 1);
  EXPECT_EQ(first.right, -1);
  EXPECT_TRUE(first.jump.pressed && !first.jump.held);
  EXPECT_TRUE(first.run.pressed && first.run.held);
  const Controls second = window.read_controls();
  EXPECT_FALSE(second.jump.pressed || second.run.pressed);
  EXPECT_TRUE(second.run.held);

  act("keyup w keyup a keyup Shift_L");
  EXPECT_EQ(window.read_controls().forward, 0);
}

TEST_F(Windows, TheMouseTurnsAndFiresOnlyWhileCaptured) {
  window.follow(Seat{0});
  ASSERT_TRUE(shows_close_up(red));
  const Controls start = window.read_controls();
  act("mousemove_relative 20 20 click 1");
  const Controls captured = window.read_controls();
  EXPECT_EQ(captured.yaw, start.yaw);
  EXPECT_FALSE(captured.primary.pressed) << "that click only captures";

  act("mousemove_relative 1 1 mousemove_relative 40 40 click 1");
  const Controls turned = window.read_controls();
  EXPECT_LT(turned.yaw, start.yaw);
  EXPECT_LT(turned.pitch, start.pitch);
  EXPECT_TRUE(turned.primary.pressed && !turned.secondary.pressed);

  const Fixed yaw = window.read_controls().yaw;
  act("key Escape");
  act("mousemove_relative 5 5 mousemove_relative 5 5");
  EXPECT_EQ(window.read_controls().yaw, yaw);
}

TEST_F(Windows, KeysSwitchCamerasAndFlyingLeavesThePlayerAlone) {
  window.follow(Seat{0});
  EXPECT_TRUE(shows_close_up(red));
  act("key n");
  EXPECT_TRUE(shows_close_up(green));

  act("key c");
  Blob before;
  ASSERT_TRUE(eventually([&] {
    before = find(display.screenshot(), green);
    return before.count > 0 && before.extent().y < 40;
  }));
  act("keydown s");
  EXPECT_TRUE(eventually([&] { return find(display.screenshot(), green).count < before.count / 2; }));
  EXPECT_EQ(window.read_controls().forward, 0);
}

TEST_F(Windows, ShowADiagramThatTheWheelZoomsAndAnEffectThatOutlastsItsFrame) {
  window.follow(Seat{0});
  const Frame yard = frame;
  frame = {.diagram = Bounds{{0, 0, 0}, {4000, 3000, 0}}};
  add(frame, Box{{500, 500, 1}}, {2000, 1500, 0}).look.picture = {1, 1, {0, 0, 255, 255}};
  previous = frame;
  const auto shows_square = [&](float side) {
    return eventually([&] { return distance(find(display.screenshot(), blue).extent(), glm::vec2(side)) < 3; });
  };
  EXPECT_TRUE(shows_square(0.92F * 40));
  act("click 4 click 4");
  EXPECT_TRUE(shows_square(0.92F * 40 * 1.44F));

  frame = previous = yard;
  frame.effects = {{.kind = Effect::Kind::teleport, .position = {-12, 1, 0}, .size = 2}};
  window.draw(previous, frame, 1);
  frame = previous = yard;
  frame.tick = previous.tick = 6;
  const auto is_violet = [](Colour colour) { return colour.blue > 200 && colour.red > colour.green + 30; };
  EXPECT_TRUE(eventually([&] { return find_where(display.screenshot(), is_violet).count > 50; }));
}

TEST(Window, SaysWhatIsMissing) {
  {
    const Variable no_display("DISPLAY", "");
    const Variable session("XDG_SESSION_TYPE", "x11");
    const Variable no_wayland("WAYLAND_DISPLAY", "missing");
    EXPECT_THAT([] { Window("test"); }, ThrowsMessage<GraphicsError>(HasSubstr("no display")));
  }
  const VirtualDisplay display;
  const Variable drivers("VK_DRIVER_FILES", "missing.json");
  const Variable older_name("VK_ICD_FILENAMES", "missing.json");
  EXPECT_THAT([] { Window("test"); }, ThrowsMessage<GraphicsError>(HasSubstr("mesa-vulkan-drivers")));
}

}  // namespace
}  // namespace pawl::test
