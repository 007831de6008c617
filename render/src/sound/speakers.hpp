// A window's sound. Without a device or without OpenAL it does nothing, and says nothing.
#pragma once

#include <chrono>
#include <future>
#include <optional>

#include "sound/mixer.hpp"

namespace pawl::render {

class Speakers {
 public:
  /// It sets a variable of the environment, so make it before anything that starts threads.
  Speakers();

  /// From 0 to 1, in even steps to the ear. OpenAL is not touched until something is played at more than 0.
  void set_volume(float volume);

  /// For each picture. A camera that follows a player hears as if it moved with them, however it swings about them.
  void place(const Camera& camera, std::optional<Seat> followed);
  /// As often as there may be a new frame. The first call starts opening the device, and none waits for that.
  void play(const Frame& previous, const Frame& current);
  /// After a seek, or for a new match.
  void cut();

  enum class State : std::uint8_t { closed, opening, open, absent };
  /// As of the last `play`.
  [[nodiscard]] State state() const { return state_; }

 private:
  using Clock = std::chrono::steady_clock;

  void tend_device();

  State state_ = State::closed;
  std::future<std::unique_ptr<sound::Output>> opening_;
  std::optional<sound::Mixer> mixer_;
  sound::Listener listener_;
  std::optional<Seat> followed_;
  Clock::time_point placed_ = Clock::now();
  Clock::time_point played_ = placed_;
};

}  // namespace pawl::render
