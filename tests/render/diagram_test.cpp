// Pictures on items, and flat drawings.
#include <gmock/gmock.h>

#include "render/stage.hpp"
#include "view/camera_rig.hpp"

namespace pawl::test {
namespace {

constexpr PictureSize diagram_size{320, 240};
constexpr Colour ochre{200, 150, 40};

/// Red and green above, ochre and clear below. The clear quarter's pixels are blue.
Picture quarters() {
  constexpr std::uint32_t side = 32;
  Bytes pixels;
  for (std::uint32_t index = 0; index < side * side; ++index) {
    const Colour colour =
        std::array{red, green, ochre, blue}.at(index / (side * side / 2) * 2 + index % side / (side / 2));
    pixels.insert(pixels.end(),
                  {colour.red, colour.green, colour.blue, static_cast<std::uint8_t>(colour == blue ? 0 : 255)});
  }
  return {side, side, std::move(pixels)};
}

class Diagrams : public testing::Test {
 protected:
  Picture draw() { return offscreen.draw(frame, camera); }
  [[nodiscard]] Colour at(const Picture& picture, const Vector3& point) const {
    return colour_at(picture, pixel_of(point, camera, diagram_size));
  }

  Offscreen offscreen{validated(diagram_size)};
  Frame frame;
  Camera camera{.position = {0, 0, 10}};
};

TEST_F(Diagrams, ShowTrueColoursUprightAndInOrderAtAnyScale) {
  for (const Fixed scale : {0.25_fx, Fixed(50), Fixed(2500)}) {
    SCOPED_TRACE(to_string(scale));
    const Vector3 middle = Vector3{7, -3, 0} * scale;
    const auto place = [&](Fixed x, Fixed y) { return middle + Vector3{x, y, 0} * scale; };
    frame = {.diagram = Bounds{place(-2, -2), place(2, 2)}};
    add(frame, Box{{4 * scale, 4 * scale, 0.001_fx}}, middle).look.picture = quarters();
    add(frame, Box{{3 * scale, scale, 0.001_fx}}, place(0, -1) - Vector3{0, 0, 0.001_fx}, {10, 120, 130});
    add(frame, Sphere{scale / 4}, place(0, 1) + Vector3{0, 0, 100 * scale}, {128, 0, 128});
    camera = overview(frame, diagram_size);
    const Picture picture = draw();

    EXPECT_EQ(at(picture, place(-1, 1)), red);
    EXPECT_EQ(at(picture, place(1, 1)), green);
    EXPECT_EQ(at(picture, place(-1, -1)), ochre);
    EXPECT_EQ(at(picture, place(1, -1)), (Colour{10, 120, 130})) << "through the clear part";
    EXPECT_NEAR(at(picture, place(0, 1)).blue, 128, 2) << "depth does not shift it";
    EXPECT_EQ(at(picture, place(1, -1.8_fx)), colour_at(picture, {0, 0})) << "bare paper";
    EXPECT_EQ(find(picture, blue).count, 0);
    EXPECT_NEAR(find(picture, green).extent().y, 0.92 * diagram_size.height / 2, 3);
  }
}

TEST_F(Diagrams, APictureTurnsWithItsItemAndSpansACompound) {
  const Quaternion quarter_turn = Quaternion::from_axis_angle({0, 0, 1}, pi / 2);
  Item& item =
      add(frame, Compound{{{Box{{2, 4, 0.1_fx}}, {1, 0, 0}}, {Box{{4, 2, 0.1_fx}}, {3, 0, 0}, quarter_turn}}}, {});
  item.look.picture = quarters();
  item.pose.rotation = quarter_turn;
  const Picture picture = draw();
  EXPECT_LT(distance(find(picture, green).centre(), pixel_of({-1, 3, 0}, camera, diagram_size)), 2);
  EXPECT_GT(at(picture, {-1, 1, 0}).red, at(picture, {-1, 1, 0}).green + 150);
}

TEST_F(Diagrams, ClearPartsCastNoShadow) {
  add(frame, Box{{40, 40, 1}}, {0, 0, -0.5_fx}).scenery = true;
  const Picture bare = draw();
  const Vector3 ray = render::to_fixed(render::sun_axes().forward);
  add(frame, Box{{4, 4, 0.01_fx}}, ray * (8 / ray.z)).look.picture = quarters();
  const Picture shaded = draw();
  EXPECT_LT(brightness(at(shaded, {-1, 1, 0})), brightness(at(bare, {-1, 1, 0})) - 30);
  EXPECT_NEAR(brightness(at(shaded, {1, -1, 0})), brightness(at(bare, {1, -1, 0})), 1);
}

TEST_F(Diagrams, PicturesMayChangeBeHugeOrBeUnsound) {
  frame.diagram = Bounds{{-1, -1, 0}, {1, 1, 0}};
  Picture& shown = add(frame, Box{{2, 2, 1}}, {}, ochre).look.picture;
  for (const std::uint32_t width : {1U, 3U, 5000U}) {
    shown = {width, 1, Bytes(std::size_t{4} * width, 255)};
    EXPECT_EQ(at(draw(), {}), ochre);
    shown = {1, width, Bytes(std::size_t{4} * width, 0)};
    EXPECT_GT(at(draw(), {}).blue, 200);
  }
  shown = {UINT32_MAX, UINT32_MAX, Bytes(4, 0)};
  EXPECT_EQ(at(draw(), {}), ochre);
}

TEST(DrawList, PicturesAndGlassAddCallsByKindAndNotByNumber) {
  Frame frame;
  const Picture picture = quarters();
  for (int index = 0; index < 3000; ++index) {
    Look& look = add(frame, Box{}, {index % 50 - 25, index / 50 - 30, -200}).look;
    look.picture = index % 3 == 0 ? picture : Picture{};
    look.material = index % 3 == 1 ? Material::glass : Material::wood;
  }
  render::Groundwork groundwork;
  const render::DrawList list = make_draw_list(groundwork, frame, {}, diagram_size, {});
  EXPECT_EQ(list.pictures.size(), 1);
  for (const render::Batches& batches : {list.seen.opaque, list.seen.pictured, list.seen.glass}) {
    ASSERT_EQ(batches.size(), 1);
    EXPECT_EQ(batches[0].instances.count, 1000);
  }
}

TEST(CameraRig, PansAndZoomsADiagramEvenWhenAskedToFollow) {
  Frame frame{.diagram = Bounds{{0, 0, 0}, {4000, 1000, 0}}};
  frame.players = {{Seat{0}, "", add(frame, Capsule{}, {}).id}};
  render::CameraRig rig;
  rig.follow(Seat{0});
  const Camera start = rig.aim(frame, diagram_size).camera;
  EXPECT_EQ(start, overview(frame, diagram_size));
  EXPECT_FALSE(rig.followed());

  rig.zoom(4);
  rig.fly({0.1F, 0, 0});
  rig.turn({0, 0.1F});
  const Camera moved = rig.aim(frame, diagram_size).camera;
  EXPECT_LT(moved.position.z, start.position.z / 2);
  EXPECT_LT(distance(pixel_of({2000, 500, 0}, moved, diagram_size), glm::vec2(160 - 26, 120 + 26)), 1);
  EXPECT_EQ(moved.pitch, 0);
  rig.reframe();
  EXPECT_EQ(rig.aim(frame, diagram_size).camera, start);
}

}  // namespace
}  // namespace pawl::test
