#include "commands/view_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace pawl::app {
namespace {

Vector3 read_point(std::string_view option, std::string_view text) {
  constexpr double farthest = 2e6;
  Vector3 point;
  std::string_view rest = text;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view number = rest.substr(0, axis < 2 ? rest.find(',') : rest.size());
    rest.remove_prefix(std::min(number.size() + 1, rest.size()));
    double metres = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), metres);
    if (error != std::errc{} || end != number.data() + number.size() || !(std::abs(metres) <= farthest)) {
      throw InputError(fmt::format("{} takes x, y and z in metres, such as 4,1.5,-2, not '{}'", option, text));
    }
    point[axis] = Fixed::from_raw(std::llround(metres * 0x1p32));
  }
  return point;
}

}  // namespace

std::vector<Option> add_view(Command& command, ViewDef& view) {
  Option camera = command.reader("--camera", "X,Y,Z", "Where the camera stands (default: the overview)",
                                 [&view](const std::string& text) { view.camera = read_point("--camera", text); });
  Option look_at = command.reader("--look-at", "X,Y,Z", "What it looks at",
                                  [&view](const std::string& text) { view.look_at = read_point("--look-at", text); });
  Option follow =
      command.number("--follow", view.followed, "Look from behind the player in this seat", {0, max_seats - 1});
  return {camera.needs(look_at), look_at.needs(camera), follow.excludes(camera)};
}

std::vector<Option> add_review(Command& command, ReviewDef& review) {
  std::vector<Option> options = add_view(command, review.view);
  options.push_back(command.number("--tick", review.tick, "Open the window paused at tick N"));
  const auto read_name = [&review](const std::string& name) {
    if (!names_picture(name)) {
      throw InputError(fmt::format("--screenshot {}: its name must end in .png or .jpg", name));
    }
    review.screenshot = name;
  };
  options.push_back(
      command.reader("--screenshot", "FILE", "Save the window as a .png or .jpg file, and close it", read_name));
  return options;
}

void check_review(const ReviewDef& review, TickSpan ticks) {
  if (review.tick && (*review.tick < ticks.from || *review.tick > ticks.to)) {
    throw InputError(
        fmt::format("--tick is {}, but the window shows ticks {} to {}", *review.tick, ticks.from, ticks.to));
  }
}

}  // namespace pawl::app
