// Gamepads, aim and picking, with no window.
#include "render/stage.hpp"
#include "view/camera_rig.hpp"
#include "view/lens.hpp"
#include "window/bindings.hpp"

namespace pawl::render {
namespace {

using test::add;

GLFWgamepadstate pad_with(glm::vec2 left, glm::vec2 right = glm::vec2(0)) {
  return {.buttons = {}, .axes = {left.x, left.y, right.x, right.y, -1, -1}};
}

Controls controls_of(const GLFWgamepadstate& state) {
  const Pad pad = read_pad(state);
  Buttons buttons;
  for (std::size_t button = 0; button < pad_button_count; ++button) {
    buttons.change(pad_code(static_cast<int>(button)), pad.buttons[button]);
  }
  return buttons.take_controls(pad.move);
}

TEST(Gamepad, SticksStartFromNothingAndKeepTheirDirection) {
  const Pad resting = read_pad(pad_with({0.13F, -0.13F}, {-0.19F, 0}));
  EXPECT_EQ(resting.move, glm::vec2(0));
  EXPECT_EQ(resting.turn, glm::vec2(0));
  EXPECT_TRUE(resting.buttons.none());
  EXPECT_NEAR(read_pad(pad_with({0.21F, 0})).move.x, 0.013F, 0.001F);

  const Controls corner = controls_of(pad_with({1, -1}));
  EXPECT_NEAR(to_float(corner.right), 0.7071F, 1e-4F);
  EXPECT_NEAR(to_float(corner.forward), 0.7071F, 1e-4F);

  const glm::vec2 full = read_pad(pad_with({0, 0}, {1, 0})).turn;
  EXPECT_LT(full.x, 0) << "to the right";
  EXPECT_NEAR(read_pad(pad_with({0, 0}, {0, -0.575F})).turn.y, -full.x / 4, 1e-4F) << "half a push, upwards";
}

TEST(Gamepad, ButtonsAndTriggersReachControls) {
  GLFWgamepadstate state = pad_with({0, 0});
  state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 0;
  state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -0.8F;
  for (const int button : {GLFW_GAMEPAD_BUTTON_X, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, GLFW_GAMEPAD_BUTTON_DPAD_DOWN}) {
    state.buttons[button] = GLFW_PRESS;
  }
  const Controls controls = controls_of(state);
  EXPECT_TRUE(controls.primary.pressed && controls.use.held && controls.extra[2].pressed);
  EXPECT_FALSE(controls.secondary.held || controls.jump.held || controls.extra[0].held);
  EXPECT_EQ(controls.number, 3);
  EXPECT_EQ(key_of(pad_code(GLFW_GAMEPAD_BUTTON_START)), Key::escape);
}

TEST(Aim, LeadsFromTheEyeToWhatIsInTheMiddleOfTheView) {
  for (const Fixed range : {3_fx, 8_fx, 60_fx}) {
    for (const bool cramped : {false, true}) {
      Frame frame = test::frame_with_floor();
      frame.players = {{Seat{0}, "", add(frame, Capsule{0.3_fx, 1.8_fx}, {0, 0.9_fx, 0}).id}};
      add(frame, Box{{99, 99, 2}}, {0, 0, -range - 1});
      if (cramped) {
        add(frame, Box{{9, 9, 1}}, {0, 0, 1.5_fx}).scenery = true;
        add(frame, Box{{1, 9, 2}}, {0.85_fx, 0, 0}).scenery = true;
      }
      CameraRig rig;
      rig.follow(Seat{0});
      rig.turn({0.1F, 0.2F});
      const Lens lens(std::make_shared<const Frame>(frame), rig.aim(frame, {}).camera, {}, {}, rig.figures());

      const glm::vec2 heading = rig.heading_from_eye(lens.props());
      const glm::vec3 way = Axes(heading.x, heading.y).forward;
      const Vector3 hit = Vector3{0, 1.6_fx, 0} + to_fixed(way * (to_float(range) / -way.z));
      EXPECT_LT(distance(test::pixel_of(hit, lens.camera(), {}), glm::vec2(640, 360)), 0.5F) << to_float(range);
    }
  }
}

TEST(Aim, TurnsToTheActionOnlyWhenAPlayerComesBackSomewhereElse) {
  Frame frame = test::frame_with_floor();
  const ItemId first = add(frame, Capsule{0.3_fx, 1.8_fx}, {0, 0.9_fx, 0}).id;
  const ItemId beside = add(frame, Capsule{0.3_fx, 1.8_fx}, {0, 0.9_fx, 1}).id;
  const ItemId far_off = add(frame, Capsule{0.3_fx, 1.8_fx}, {0, 0.9_fx, 20}).id;
  CameraRig rig;
  rig.follow(Seat{0});
  rig.turn({2, 0.5F});
  const auto yaw_as = [&](ItemId item, Fixed life) {
    frame.players = {{.seat = Seat{0}, .item = item, .life = life}};
    return to_float(rig.aim(frame, {}).camera.yaw);
  };
  EXPECT_NEAR(yaw_as(first, 1), 2, 1e-5F);
  EXPECT_NEAR(yaw_as(far_off, 0), 2, 1e-5F) << "a corpse that was blown away";
  EXPECT_NEAR(yaw_as(beside, 1), 2, 1e-5F) << "a death that was only guessed";
  EXPECT_NEAR(yaw_as(far_off, 1), 0, 1e-5F);
  EXPECT_LT(rig.heading().y, 0);
}

TEST(Lens, PicksTheNearestItemWhereItProjectsThePoint) {
  Frame frame = test::frame_with_floor();
  add(frame, Box{{4, 4, 1}}, {1, 2, -9});
  const ItemId crate = add(frame, Box{{1, 1, 1}}, {1, 2, -5}).id;
  const Camera camera{{0, 3, 2}, 0.2_fx, -0.1_fx};
  Figures figures;
  const Lens lens(std::make_shared<const Frame>(frame), camera, {}, {}, figures);

  const Vector3 point{1.2_fx, 2.1_fx, -4.5_fx};
  const glm::vec2 pixel = test::pixel_of(point, camera, {});
  EXPECT_LT(distance(lens.project(point).value(), pixel), 0.01F);
  const Pick picked = lens.pick_at(pixel).value();
  EXPECT_EQ(picked.item, crate);
  EXPECT_LT(length(picked.point - point), 0.001_fx);
  EXPECT_FALSE(lens.pick_at({640, 0})) << "the sky";
  EXPECT_FALSE(lens.project({0, 3, 9}));
  EXPECT_LT(distance(lens.project({0, 3, 9}, point).value()[1], pixel), 0.01F);
}

}  // namespace
}  // namespace pawl::render
