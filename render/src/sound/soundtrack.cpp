#include "pawl/render/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sound/mixer.hpp"
#include "view/viewpoint.hpp"

namespace pawl {
namespace {

constexpr std::uint32_t channels = 2;
constexpr std::uint32_t sample_bytes = 2;
constexpr int most_speed = 1000;

void append_number(Bytes& bytes, std::uint32_t number, std::uint32_t width) {
  for (std::uint32_t place = 0; place < width; ++place) {
    bytes.push_back(static_cast<std::uint8_t>(number >> (8 * place)));
  }
}

void append_tag(Bytes& bytes, std::string_view tag) { bytes.insert(bytes.end(), tag.begin(), tag.end()); }

}  // namespace

struct Soundtrack::Parts {
  render::sound::Mixer mixer{render::sound::open_output(render::sound::Destination::loopback)};
  std::optional<Frame> previous;
  Vector3 camera_was;
  /// What is left over when a tick is not a whole number of samples.
  double owed = 0;
  std::vector<std::int16_t> samples;
};

Soundtrack::Soundtrack() {
  render::sound::hush_openal();
  parts_ = std::make_unique<Parts>();
}

Soundtrack::Soundtrack(Soundtrack&& other) noexcept = default;
Soundtrack& Soundtrack::operator=(Soundtrack&& other) noexcept = default;
Soundtrack::~Soundtrack() = default;

void Soundtrack::add(const Frame& frame, const Camera& camera, Fixed speed) {
  if (speed < Fixed(1) / most_speed || speed > most_speed) {
    throw InputError("a soundtrack's speed must be from 0.001 to 1000, not " + to_string(speed));
  }
  Parts& parts = *parts_;
  const double seconds = 1 / (render::to_double(speed) * std::max(frame.tick_rate, 1U));
  if (!parts.previous) {
    // The first frame is no seek's end: its effects are wanted.
    parts.previous = Frame{.tick = frame.tick - std::min<TickNumber>(frame.tick, 1), .tick_rate = frame.tick_rate};
    parts.camera_was = camera.position;
    parts.mixer.play({*parts.previous, *parts.previous}, {camera}, 0);
  }
  const Vector3 velocity = (camera.position - std::exchange(parts.camera_was, camera.position)) * frame.tick_rate;
  parts.mixer.play({*parts.previous, frame}, {camera, velocity}, static_cast<float>(seconds));
  parts.previous = frame;

  const double due = parts.owed + seconds * sample_rate;
  parts.owed = due - std::round(due);
  std::vector<float> mixed(channels * static_cast<std::size_t>(std::max(std::lround(due), 0L)));
  if (!mixed.empty()) {
    parts.mixer.output().render(mixed);
  }
  for (const float sample : mixed) {
    constexpr float full_scale = std::numeric_limits<std::int16_t>::max();
    parts.samples.push_back(static_cast<std::int16_t>(std::lround(std::clamp(sample, -1.0F, 1.0F) * full_scale)));
  }
}

std::vector<std::int16_t> Soundtrack::take() { return std::exchange(parts_->samples, {}); }

Bytes to_wav(std::span<const std::int16_t> samples) {
  constexpr std::uint32_t header_rest = 36;
  constexpr std::uint32_t format_bytes = 16;
  constexpr std::uint32_t plain_integers = 1;
  if (samples.size() > (std::numeric_limits<std::uint32_t>::max() - header_rest) / sample_bytes) {
    throw InputError("a WAV file holds no more than six hours");
  }
  const auto size = static_cast<std::uint32_t>(samples.size_bytes());
  Bytes bytes;
  append_tag(bytes, "RIFF");
  append_number(bytes, header_rest + size, 4);
  append_tag(bytes, "WAVEfmt ");
  append_number(bytes, format_bytes, 4);
  append_number(bytes, plain_integers, 2);
  append_number(bytes, channels, 2);
  append_number(bytes, sample_rate, 4);
  append_number(bytes, sample_rate * channels * sample_bytes, 4);
  append_number(bytes, channels * sample_bytes, 2);
  append_number(bytes, 8 * sample_bytes, 2);
  append_tag(bytes, "data");
  append_number(bytes, size, 4);
  for (const std::int16_t sample : samples) {
    append_number(bytes, static_cast<std::uint16_t>(sample), sample_bytes);
  }
  return bytes;
}

}  // namespace pawl
