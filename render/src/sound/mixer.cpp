#include "sound/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "sound/surroundings.hpp"
#include "view/viewpoint.hpp"

namespace pawl::render::sound {
namespace {

glm::vec3 as_heard(const Vector3& vector, const Camera& camera) {
  const Quaternion facing =
      Quaternion::from_axis_angle({0, 1, 0}, camera.yaw) * Quaternion::from_axis_angle({1, 0, 0}, camera.pitch);
  return to_float(rotate(inverse(facing), vector));
}

glm::vec3 velocity_as_heard(const Vector3& velocity, const Camera& camera) {
  return to_float(length(velocity)) <= fastest_motion ? as_heard(velocity, camera) : glm::vec3(0);
}

Path path_of(const Cue& cue, const Moment& moment, const Camera& camera) {
  const Frame& frame = moment.current;
  const glm::vec3 offset = as_heard(cue.position - camera.position, camera);
  const float distance = length(offset);
  const bool muffled = depth_at(frame, camera.position) > 0 || depth_at(frame, cue.position) > muffling_depth;
  const float gain = std::min(cue.gain * full_volume_distance / std::max(distance, full_volume_distance), 1.0F);
  return {.offset = offset,
          .velocity = cue.carrier ? velocity_as_heard(moment.velocity_of(*cue.carrier), camera) : glm::vec3(0),
          .gain = gain * (muffled ? muffled_gain : 1),
          .treble = std::exp(-distance / treble_distance) * (muffled ? muffled_treble : 1),
          .echoes = zone_at(frame, Zone::Kind::echo, cue.position) != nullptr};
}

}  // namespace

void Mixer::play(const Moment& moment, const Listener& listener, float seconds) {
  output_->set_listener(velocity_as_heard(listener.velocity, listener.camera), headroom * listener.volume);
  if (const float echo = echo_seconds_near(moment.current, listener.camera.position); echo != echo_seconds_) {
    output_->set_echo(echo_seconds_ = echo);
  }
  move_voices(moment, listener);

  std::vector<std::pair<float, Cue>> cues;
  for (const Effect* effect : novelty_.pick(moment, seconds)) {
    for (const Cue& cue : cues_of(*effect, moment)) {
      cues.emplace_back(path_of(cue, moment, listener.camera).gain, cue);
    }
  }
  // The loudest first, so that nothing is synthesised only to lose its voice at once.
  std::ranges::sort(cues, std::greater(), &std::pair<float, Cue>::first);
  cues.resize(listener.volume > 0 ? std::min(cues.size(), most_voices) : 0);
  for (const auto& entry : cues) {
    start(entry.second, moment, listener);
  }
}

void Mixer::cut() {
  novelty_.cut();
  for (Voice& voice : voices_) {
    voice.cue.carrier.reset();
  }
}

void Mixer::move_voices(const Moment& moment, const Listener& listener) {
  for (std::size_t number = 0; number < most_voices; ++number) {
    Voice& voice = voices_[number];
    const float left = voice.playing ? output_->share_left(number) : 0;
    if (left <= 0) {
      voice = {};
      continue;
    }
    if (const Item* carrier = voice.cue.carrier ? moment.current.find(*voice.cue.carrier) : nullptr) {
      voice.cue.position = carrier->pose.position + voice.offset;
    }
    const Path path = path_of(voice.cue, moment, listener.camera);
    output_->steer(number, path);
    // Every sound dies away, and most of them quickly.
    voice.loudness = path.gain * left * left * left;
  }
}

void Mixer::start(const Cue& cue, const Moment& moment, const Listener& listener) {
  const Path path = path_of(cue, moment, listener.camera);
  const auto faintest = std::ranges::min_element(voices_, {}, &Voice::loudness);
  if (path.gain <= std::max(faintest->loudness, faintest_gain)) {
    return;
  }
  const Item* carrier = cue.carrier ? moment.find(*cue.carrier) : nullptr;
  *faintest = {.cue = cue,
               .offset = carrier != nullptr ? cue.position - carrier->pose.position : Vector3{},
               .loudness = path.gain,
               .playing = true};
  output_->start(static_cast<std::size_t>(faintest - voices_.begin()), cue.timbre, cue.pitch, path);
}

}  // namespace pawl::render::sound
