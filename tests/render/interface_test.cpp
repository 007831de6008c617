// Dear ImGui in a real window.
#include <chrono>

#include "interface/theme.hpp"
#include "render/stage.hpp"
#include "render/virtual_display.hpp"
#include "window/viewer.hpp"

namespace pawl::test {
namespace {

class Panels : public testing::Test {
 protected:
  Panels() {
    frame.players = {{Seat{0}, "", add(frame, Capsule{0.3_fx, 2}, {0, 1, 0}).id}};
    viewer.follow(Seat{0});
  }

  /// A blue button at the top left, and a text field that Enter opens.
  void show() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({120, 120});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(0, 0, 255, 255));
    clicks += ImGui::Button("##button", {60, 40}) ? 1 : 0;
    ImGui::PopStyleColor();
    for (const Key key : viewer.read_keys()) {
      caught_up = caught_up || key == Key::f9;
      if (key == Key::enter) {
        ImGui::SetKeyboardFocusHere();
      }
    }
    ImGui::InputText("##text", text.data(), text.size());
    ImGui::End();
  }

  /// Only a failing test meets the time limit.
  void draw_until(const std::function<bool()>& condition) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    for (bool drawn = false; !drawn || !condition();) {
      ASSERT_LT(std::chrono::steady_clock::now(), limit);
      viewer.poll();
      drawn = viewer.draw(frame, frame, 1, [&] { show(); });
    }
  }

  /// All of it happens between two pictures.
  void act(const std::string& actions) {
    draw_until([] { return true; });
    caught_up = false;
    display.act(actions + " key F9");
    draw_until([&] { return caught_up; });
  }

  VirtualDisplay display;
  render::Viewer viewer{"test", validated({320, 240})};
  Frame frame = frame_with_floor();
  int clicks = 0;
  std::array<char, 32> text{};
  bool caught_up = false;
};

TEST_F(Panels, LoseNoInputAndShareNoneWithTheScene) {
  act("mousemove 40 30 click 1 click 1 click 1 mousemove 200 200");
  EXPECT_EQ(clicks, 3);
  EXPECT_FALSE(viewer.mouse_captured());

  act("key Return w w space e 2 x BackSpace Return");
  EXPECT_STREQ(text.data(), "ww e2");
  const Controls typing = viewer.read_controls();
  EXPECT_FALSE(typing.forward != 0 || typing.jump.pressed || typing.use.pressed || typing.number != 0);

  act("click 1 key w e g 2");
  EXPECT_STREQ(text.data(), "ww e2");
  EXPECT_TRUE(viewer.mouse_captured());
  const Controls playing = viewer.read_controls();
  EXPECT_TRUE(playing.forward == 1 && playing.use.pressed && playing.extra[2].pressed && playing.number == 2);

  viewer.set_mode(render::InputMode::menu);
  act("keydown d");
  EXPECT_EQ(viewer.read_controls().right, 0);
  viewer.set_mode(render::InputMode::play);
  EXPECT_EQ(viewer.read_controls().right, 1) << "the key is still down";

  viewer.set_mode(render::InputMode::point);
  act("mousemove 250 100 click 1 mousemove 40 30 click 1");
  EXPECT_EQ(viewer.take_click(), glm::vec2(250, 100));
  EXPECT_EQ(clicks, 4);
}

TEST_F(Panels, AreInScreenshotsAndGrowWithTheirFonts) {
  display.act("mousemove 300 200");
  for (const float size : {1.0F, 2.0F}) {
    viewer.set_preferences({.interface_size = size});
    viewer.request_screenshot();
    std::optional<Picture> picture;
    draw_until([&] { return (picture = viewer.take_screenshot()).has_value(); });
    const Blob button = find_where(picture.value(), [](Colour colour) { return colour == blue; });
    EXPECT_EQ(button.low, size * glm::vec2(16, 14)) << "a panel's padding";
    EXPECT_EQ(button.extent(), glm::vec2(60, 40));
    EXPECT_EQ(render::em(), size * 17);
  }
  for (const char16_t letter : std::u16string_view(u"ëłΩЖ")) {
    EXPECT_NE(render::font(render::Font::body)->FindGlyphNoFallback(letter), nullptr) << "from fonts-dejavu-core";
  }
}

}  // namespace
}  // namespace pawl::test
