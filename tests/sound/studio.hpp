// The fixture of the sound tests: frames go into OpenAL's loopback, and what comes out is measured.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "pawl/render/soundtrack.hpp"
#include "sim/reals.hpp"

namespace pawl::testing {

/// Before any test, so that none can reach a real device or a sound server.
inline const bool has_no_real_device = setenv("ALSOFT_DRIVERS", "null", 1) == 0;

struct Signal {
  std::vector<double> samples;

  [[nodiscard]] Signal part(double from_seconds, double to_seconds) const {
    const auto place = [&](double seconds) { return samples.begin() + std::lround(seconds * sample_rate); };
    return {{place(from_seconds), place(to_seconds)}};
  }

  /// The root mean square.
  [[nodiscard]] double level() const {
    double sum = 0;
    for (const double sample : samples) {
      sum += sample * sample;
    }
    return std::sqrt(sum / static_cast<double>(samples.size()));
  }

  /// In hertz: the root mean square of its frequencies, which its slope gives away.
  [[nodiscard]] double brightness() const {
    Signal slope;
    for (std::size_t index = 1; index < samples.size(); ++index) {
      slope.samples.push_back(samples[index] - samples[index - 1]);
    }
    return slope.level() / level() * sample_rate / (2 * std::numbers::pi);
  }

  /// The strongest between the two, to the nearest hertz, by Goertzel's algorithm.
  [[nodiscard]] double pitch_between(int low, int high) const {
    std::pair strongest(0.0, 0);
    for (int hertz = low; hertz <= high; ++hertz) {
      const double turn = 2 * std::cos(2 * std::numbers::pi * hertz / sample_rate);
      double last = 0;
      double before = 0;
      for (const double sample : samples) {
        before = std::exchange(last, sample + turn * last - before);
      }
      strongest = std::max(strongest, {last * last + before * before - turn * last * before, hertz});
    }
    return strongest.second;
  }
};

inline constexpr ItemId thing{1};

/// The camera is at the origin and looks along -z, at a wooden crate 4 m away.
struct Studio {
  Frame frame{.tick = 100,
              .items = {{.id = thing, .look = {Box{at(0.5, 0.5, 0.5)}, Material::wood}, .pose = {{0, 0, -4}}}}};
  Camera camera{};
  Vector3 thing_velocity{};
  Vector3 camera_velocity{};
  Fixed speed = 1;
  Soundtrack track{};
  Signal left{};
  Signal right{};

  Item& item() { return frame.items[0]; }

  /// Plays the frame as it is, for one tick.
  void hold() {
    track.add(frame, camera, speed);
    const std::vector<std::int16_t> samples = track.take();
    for (std::size_t index = 0; index < samples.size(); ++index) {
      (index % 2 == 0 ? left : right).samples.push_back(samples[index] / 32767.0);
    }
  }

  void advance() {
    ++frame.tick;
    frame.effects.clear();
    item().pose.position += thing_velocity / 60;
    camera.position += camera_velocity / 60;
  }

  /// The left ear's share of that many seconds of play.
  Signal run(double seconds) {
    left = right = {};
    for (auto ticks = std::lround(seconds * 60); ticks > 0; --ticks) {
      hold();
      advance();
    }
    return left;
  }

  void emit(Effect::Kind kind, Fixed size) { frame.effects.push_back({kind, thing, item().pose.position, size}); }

  Signal hear(Effect::Kind kind, Fixed size, double seconds = 0.3) {
    run(1.0 / 60);
    emit(kind, size);
    return run(seconds);
  }
};

}  // namespace pawl::testing
