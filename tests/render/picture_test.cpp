#include <gmock/gmock.h>
#include <stb_image.h>

#include <cstdlib>
#include <numeric>

#include "draw/cascades.hpp"
#include "gpu/resources.hpp"
#include "render/stage.hpp"
#include "render/variable.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr PictureSize picture_size{320, 240};

class Pictures : public testing::Test {
 protected:
  Picture draw(const Frame& frame) { return offscreen.draw(frame, camera); }
  [[nodiscard]] glm::vec2 pixel(const Vector3& point) const { return pixel_of(point, camera, picture_size); }
  [[nodiscard]] int light_at(const Picture& picture, const Vector3& point) const {
    return brightness(colour_at(picture, pixel(point)));
  }

  Offscreen offscreen{validated(picture_size)};
  Camera camera{.position = {0, 0, 10}};
};

/// Where the sun's ray through a point meets y = 0.
Vector3 shadow_of(const Vector3& point) {
  const Vector3 ray = render::to_fixed(render::sun_axes().forward);
  return point - ray * (point.y / ray.y);
}

TEST_F(Pictures, EachShapeIsDrawnAtItsPoseAndSize) {
  Frame frame;
  add(frame, Box{{4, 1, 0.01_fx}}, {-3, 1, 0}, red).pose.rotation = Quaternion::from_axis_angle({0, 0, 1}, pi / 2);
  add(frame, Sphere{1}, {0, -2, 0}, green);
  add(frame, Capsule{0.25_fx, 3}, {2, 1, 0}, blue).pose.rotation = Quaternion::from_axis_angle({0, 0, 1}, pi / 4);
  const Picture picture = draw(frame);

  const float metre = pixel({1, 0, 0}).x - pixel({0, 0, 0}).x;
  EXPECT_LT(distance(find(picture, red).centre(), pixel({-3, 1, 0})), 1.5F);
  EXPECT_LT(distance(find(picture, red).extent(), metre * glm::vec2(1, 4)), 2.5F);
  EXPECT_LT(distance(find(picture, green).centre(), pixel({0, -2, 0})), 1.5F);
  EXPECT_LT(distance(find(picture, green).extent(), metre * glm::vec2(2, 2)), 2.5F);
  EXPECT_LT(distance(find(picture, blue).extent(), glm::vec2(metre * (2.5F * 0.7071F + 0.5F))), 2.5F);
  // A right-handed turn about z leans the top to the left.
  EXPECT_LT(colour_at(picture, pixel({1.3_fx, 1.7_fx, 0})).red, 100);
  EXPECT_GT(colour_at(picture, pixel({2.7_fx, 1.7_fx, 0})).red, 100);
}

TEST_F(Pictures, AnInterpolatedItemIsDrawnPartWay) {
  Frame previous;
  add(previous, Sphere{}, {-2, 0, 0}, red);
  Frame current = previous;
  current.items[0].pose.position = {2, 2, 0};

  const Picture picture = draw(interpolate(previous, current, 0.75_fx));
  EXPECT_LT(distance(find(picture, red).centre(), pixel({1, 1.5_fx, 0})), 1.5F);
}

TEST_F(Pictures, ShadowsFallWhereTheSunSendsThemAtEveryScale) {
  for (const Fixed scale : {0.01_fx, Fixed(1), Fixed(100)}) {
    SCOPED_TRACE(to_string(scale));
    camera = {Vector3{0, 7, 7} * scale, 0, -0.7_fx};
    Frame frame = frame_with_floor(40 * scale);
    // With something beneath it, the floor casts shadows too.
    add(frame, Sphere{scale}, Vector3{0, -50, 0} * scale);
    const Picture bare = draw(frame);
    // The second ball is far outside the view.
    const Vector3 near_ball = Vector3{-2, 2, 2} * scale;
    const Vector3 far_ball = Vector3{3, 0, 0} * scale - render::to_fixed(render::sun_axes().forward) * (200 * scale);
    add(frame, Sphere{0.6_fx * scale}, near_ball);
    add(frame, Sphere{0.6_fx * scale}, far_ball);
    const Picture shaded = draw(frame);

    for (const Vector3& ball : {near_ball, far_ball}) {
      EXPECT_LT(light_at(shaded, shadow_of(ball)), light_at(bare, shadow_of(ball)) - 40);
      const Vector3 beside = shadow_of(ball) + Vector3{0, 0, 1.5_fx} * scale;
      EXPECT_NEAR(light_at(shaded, beside), light_at(bare, beside), 1);
    }
    EXPECT_TRUE(bare == draw(frame_with_floor(40 * scale))) << "the floor shades itself";
  }
}

TEST_F(Pictures, AFloorShadesWhatIsUnderIt) {
  camera = {{0, -3, 4}};
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, -3, 0});
  const int covered = light_at(draw(frame), {0, -3, 0});
  frame.items.erase(frame.items.begin());
  EXPECT_LT(covered, light_at(draw(frame), {0, -3, 0}) - 20);
}

TEST_F(Pictures, ASceneLooksTheSameAThousandKilometresAway) {
  camera = {{0.1_fx, 0.1_fx, 0.2_fx}, 0.4_fx, -0.4_fx};
  Frame frame = frame_with_floor();
  add(frame, Box{{0.01_fx, 0.01_fx, 0.01_fx}}, {0, 0.005_fx, 0}, red);
  add(frame, Sphere{0.02_fx}, {0.05_fx, 0.02_fx, 0});
  const Picture here = draw(frame);

  const Vector3 far{999'999.37_fx, -999'000, 999'999};
  camera.position += far;
  for (Item& item : frame.items) {
    item.pose.position += far;
  }
  EXPECT_GT(find(here, red).count, 50);
  EXPECT_TRUE(draw(frame) == here);
}

TEST_F(Pictures, DepthTellsApartCentimetresAtTwoKilometresAndMillimetresNearby) {
  camera = {};
  Frame frame;
  // Green is in front twice: once as the larger plate and once as the smaller, so that no drawing order wins both.
  add(frame, Box{{400, 400, 1}}, {-400, 0, -2000}, green);
  add(frame, Box{{300, 300, 1}}, {-400, 0, -2000.01_fx}, red);
  add(frame, Box{{400, 400, 1}}, {400, 0, -2000.01_fx}, red);
  add(frame, Box{{300, 300, 1}}, {400, 0, -2000}, green);
  add(frame, Box{{0.004_fx, 0.004_fx, 0.001_fx}}, {0, 0.007_fx, -0.02_fx}, blue);
  const Picture picture = draw(frame);

  for (const Fixed x : {-400, 400}) {
    const Colour colour = colour_at(picture, pixel({x, 0, -2000}));
    EXPECT_GT(colour.green, colour.red + 10);
  }
  EXPECT_GT(find(picture, blue).count, 2000);
}

TEST_F(Pictures, SeamsSpinAndFloorsCanBeSeen) {
  camera = {{0, 1, 4}};
  Frame frame = frame_with_floor();
  add(frame, Box{}, {-1.5_fx, 0.5_fx, 0}).look.material = Material::marble;
  add(frame, Box{}, {-1.5_fx, 1.5_fx, 0}).look.material = Material::marble;
  add(frame, Sphere{}, {1, 1, 0});
  const Picture picture = draw(frame);
  EXPECT_LT(light_at(picture, {-1.5_fx, 1, 0.5_fx}), light_at(picture, {-1.5_fx, 0.5_fx, 0.5_fx}) - 30);
  EXPECT_GT(std::abs(light_at(picture, {-0.5_fx, 0, 1.5_fx}) - light_at(picture, {0.5_fx, 0, 1.5_fx})), 4);

  frame.items[3].pose.rotation = Quaternion::from_axis_angle({0, 0, 1}, pi / 2);
  const Vector3 spot{0.8_fx, 1.2_fx, 0.4_fx};
  EXPECT_GT(std::abs(light_at(draw(frame), spot) - light_at(picture, spot)), 20);
}

TEST_F(Pictures, TextIsAtTheTopLeftAndNamesAreAbovePlayers) {
  Frame frame;
  const ItemId player = add(frame, Capsule{0.3_fx, 2}, {2, -1, 0}, red).id;
  EXPECT_EQ(find_text(draw(frame)).count, 0);

  frame.text = {"Score 12", "Time 3"};
  const Blob score = find_text(draw(frame));
  EXPECT_GT(score.count, 100);
  EXPECT_LT(length(score.high), 70);

  frame.text.clear();
  frame.players = {{Seat{0}, "Player 1", player}, {Seat{1}, "has no item", ItemId{99}}};
  const Blob name = find_text(draw(frame));
  EXPECT_NEAR(name.centre().x, pixel({2, 0, 0}).x, 2);
  EXPECT_NEAR(name.high.y, pixel({2, 0, 0}).y - 10, 8);

  camera.yaw = pi;
  EXPECT_EQ(find_text(draw(frame)).count, 0) << "the player is behind the camera";
}

TEST_F(Pictures, AWallHidesANameAndAWindowDoesNot) {
  Frame frame;
  frame.players = {{Seat{0}, "Player 1", add(frame, Capsule{0.3_fx, 2}, {0, -1, 0}, red).id}};
  Item& wall = add(frame, Box{{40, 40, 0.1_fx}}, {0, 0, 2}, blue);
  wall.scenery = true;
  EXPECT_EQ(find_text(draw(frame)).count, 0);

  wall.look.material = Material::glass;
  EXPECT_GT(find_text(draw(frame)).count, 50);
}

TEST_F(Pictures, AnyBytesAndAnyNumbersAreHarmless) {
  Frame frame;
  frame.text = {"caf\xc3\xa9\n\x1b"};
  EXPECT_TRUE(draw(frame) == draw({.text = {"caf???"}}));

  std::string bytes(100'000, 0);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  frame.text.assign(100, bytes);
  add(frame, Box{{-1, 0, Fixed::max()}}, {Fixed::max(), -Fixed::max(), 0}).scenery = true;
  add(frame, Capsule{2, -1}, {}).pose.rotation = {0, 0, 0, 0};
  add(frame, Sphere{0}, camera.position).pose.rotation = {Fixed::max(), 0, 0, Fixed::max()};
  frame.players = {{Seat{200}, bytes, frame.items[1].id}};
  EXPECT_GT(find_text(draw(frame)).count, 1000);
  camera = overview(frame, picture_size);
  EXPECT_GT(find_text(draw(frame)).count, 1000);
}

TEST_F(Pictures, ThePngHoldsThePictureAndNothingOfEarlierOnes) {
  Frame crowd = frame_with_floor();
  for (int index = 0; index < 500; ++index) {
    add(crowd, Sphere{0.1_fx}, {index % 20 - 10, 1, -index / 20});
  }
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, 0.5_fx, 0});
  camera = overview(frame, picture_size);
  draw(crowd);
  const Picture picture = draw(frame);
  const Bytes file = to_png(picture);
  EXPECT_TRUE(file == to_png(Offscreen(validated(picture_size)).draw(frame, camera)));

  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr, 4), stbi_image_free);
  ASSERT_EQ(width, picture_size.width);
  ASSERT_EQ(height, picture_size.height);
  EXPECT_TRUE(std::equal(picture.pixels.begin(), picture.pixels.end(), decoded.get()));
}

TEST(Graphics, SizesPastTheLimitAreRefused) {
  EXPECT_THAT([] { Offscreen({.size = {4097, 1}}); }, ThrowsMessage<InputError>(HasSubstr("4097x1")));
  EXPECT_THAT([] { Offscreen({.size = {640, 0}}); }, ThrowsMessage<InputError>(HasSubstr("from 1 to 4096")));
  EXPECT_THROW(to_png({2, 2, Bytes(15)}), InputError);
  EXPECT_EQ(Offscreen(validated({4096, 1})).draw({}, {}).pixels.size(), 4 * 4096);
}

TEST(Graphics, AMissingDriverIsNamed) {
  const Variable drivers("VK_DRIVER_FILES", "missing.json");
  const Variable older_name("VK_ICD_FILENAMES", "missing.json");
  EXPECT_THAT([] { Offscreen(); }, ThrowsMessage<GraphicsError>(HasSubstr("mesa-vulkan-drivers")));
}

// Otherwise, silence in the other tests would prove nothing.
TEST(Graphics, SynchronizationValidationIsHeard) {
  std::string heard;
  const render::Instance instance({.on_validation = [&](std::string_view message) { heard += message; }}, {});
  const render::Device device(instance);
  const render::Image image(
      device, {VK_FORMAT_R8G8B8A8_UNORM, {1, 1}, VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
  const render::Buffer buffer(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {1, 1, 1}};
  device.begin();
  discard(device, image.target(), render::Use::copied);
  for (int copy = 0; copy < 2; ++copy) {
    device->vkCmdCopyImageToBuffer(device.commands(), image.target().image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                   buffer.handle(), 1, &region);
  }
  EXPECT_THAT(heard, HasSubstr("SYNC-HAZARD"));
}

}  // namespace
}  // namespace pawl::test

// The validation layer leaks its own records of each queue. A Vulkan object that Pawl leaked would be a message.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libVkLayer_khronos_validation.so"; }
