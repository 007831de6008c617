#include "sound/speakers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pawl/render/soundtrack.hpp"

namespace pawl::render {
namespace {

/// A free camera's velocity is averaged over about this long, since pictures come unevenly.
constexpr Fixed flight_smoothing = 0.1_fx;

}  // namespace

Speakers::Speakers() { sound::hush_openal(); }

void Speakers::set_volume(float volume) { listener_.volume = volume > 0 ? std::pow(std::min(volume, 1.0F), 2.0F) : 0; }

void Speakers::place(const Camera& camera, std::optional<Seat> followed) {
  const Clock::time_point now = Clock::now();
  const auto passed = std::chrono::ceil<std::chrono::microseconds>(now - std::exchange(placed_, now));
  const Fixed seconds = Fixed(passed.count()) / 1'000'000;
  const Vector3 velocity = (camera.position - listener_.camera.position) / seconds;
  if (length(velocity) <= std::lround(sound::fastest_motion)) {
    listener_.velocity += (velocity - listener_.velocity) * (seconds / (seconds + flight_smoothing));
  }
  listener_.camera = camera;
  followed_ = followed;
}

void Speakers::play(const Frame& previous, const Frame& current) {
  tend_device();
  const Clock::time_point now = Clock::now();
  const float seconds = std::chrono::duration<float>(now - std::exchange(played_, now)).count();
  if (!mixer_) {
    return;
  }
  const sound::Moment moment{previous, current};
  if (const auto player = std::ranges::find(current.players, followed_, &Player::seat);
      player != current.players.end()) {
    listener_.velocity = moment.velocity_of(player->item);
  }
  mixer_->play(moment, listener_, seconds);
}

void Speakers::cut() {
  if (mixer_) {
    mixer_->cut();
  }
}

void Speakers::tend_device() {
  if (state_ == State::closed && listener_.volume > 0) {
    opening_ = std::async(std::launch::async, sound::open_output, sound::Destination::device);
    state_ = State::opening;
  } else if (state_ == State::opening && opening_.wait_for(Clock::duration::zero()) == std::future_status::ready) {
    try {
      mixer_.emplace(opening_.get());
      state_ = State::open;
    } catch (const SoundError&) {
      state_ = State::absent;
    }
  }
}

}  // namespace pawl::render
