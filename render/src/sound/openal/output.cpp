// OpenAL pans, shifts, filters and mixes. Its listener stays at the origin, and its sources do not fade by themselves.
#include "sound/output.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <map>

#include "pawl/render/soundtrack.hpp"
#include "sound/openal/library.hpp"
#include "sound/sound_tuning.hpp"

namespace pawl::render::sound {
namespace {

/// A radius, as a share of the distance. A point to one side would be in one ear only, which no real sound is.
constexpr float source_width = 0.8F;

/// Against a plain room's, the echo of a hall is loud and comes late.
constexpr float echo_gain = 0.45F;
constexpr float early_echo_gain = 0.4F;
constexpr float early_echo_delay = 0.025F;
constexpr float late_echo_delay = 0.035F;
/// The treble dies in this share of the time.
constexpr float echo_treble_time = 0.6F;

ALint as_integer(ALuint name) { return static_cast<ALint>(name); }

class OpenAlOutput final : public Output {
 public:
  explicit OpenAlOutput(Destination destination)
      : device_(nullptr, al_.close_device), context_(nullptr, al_.destroy_context) {
    std::vector<ALCint> attributes{ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    if (destination == Destination::loopback) {
      attributes.insert(attributes.end(),
                        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY,
                         ALCint{sample_rate}, ALC_HRTF_SOFT, ALC_FALSE});
    }
    attributes.push_back(0);
    device_.reset(destination == Destination::loopback ? al_.open_loopback(nullptr) : al_.open_device(nullptr));
    context_.reset(device_ ? al_.create_context(device_.get(), attributes.data()) : nullptr);
    if (!context_) {
      throw SoundError("OpenAL has no output that it can open");
    }
    // Closing the context and the device frees all of these.
    const Current current(*this);
    al_.distance_model(AL_NONE);
    al_.speed_of_sound(speed_of_sound);
    al_.make_sources(ALsizei{most_voices}, sources_.data());
    al_.make_filters(1, &filter_);
    al_.filter_integer(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    al_.make_slots(1, &slot_);
    al_.make_effects(1, &reverb_);
    al_.effect_integer(reverb_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    al_.effect_float(reverb_, AL_REVERB_GAIN, echo_gain);
    al_.effect_float(reverb_, AL_REVERB_REFLECTIONS_GAIN, early_echo_gain);
    al_.effect_float(reverb_, AL_REVERB_REFLECTIONS_DELAY, early_echo_delay);
    al_.effect_float(reverb_, AL_REVERB_LATE_REVERB_DELAY, late_echo_delay);
    al_.effect_float(reverb_, AL_REVERB_DECAY_HFRATIO, echo_treble_time);
  }

  void start(std::size_t voice, const Timbre& timbre, float pitch, const Path& path) override {
    const Current current(*this);
    const Buffer& buffer = buffer_of(timbre);
    lengths_[voice] = buffer.length;
    al_.stop(sources_[voice]);
    al_.source_integer(sources_[voice], AL_BUFFER, as_integer(buffer.name));
    al_.source_float(sources_[voice], AL_PITCH, pitch);
    set_path(sources_[voice], path);
    al_.play(sources_[voice]);
  }

  void steer(std::size_t voice, const Path& path) override {
    const Current current(*this);
    set_path(sources_[voice], path);
  }

  [[nodiscard]] float share_left(std::size_t voice) const override {
    const Current current(*this);
    ALint state = AL_STOPPED;
    ALint played = 0;
    al_.get_source_integer(sources_[voice], AL_SAMPLE_OFFSET, &played);
    al_.get_source_integer(sources_[voice], AL_SOURCE_STATE, &state);
    return state == AL_PLAYING ? 1 - static_cast<float>(played) / lengths_[voice] : 0;
  }

  void set_listener(glm::vec3 velocity, float volume) override {
    const Current current(*this);
    al_.listener_vector(AL_VELOCITY, velocity.x, velocity.y, velocity.z);
    al_.listener_float(AL_GAIN, volume);
  }

  void set_echo(float seconds) override {
    const Current current(*this);
    if (seconds > 0) {
      al_.effect_float(reverb_, AL_REVERB_DECAY_TIME, seconds);
    }
    al_.slot_integer(slot_, AL_EFFECTSLOT_EFFECT, seconds > 0 ? as_integer(reverb_) : AL_EFFECT_NULL);
  }

  void render(std::span<float> samples) override {
    al_.render(device_.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
  }

 private:
  struct Buffer {
    ALuint name = 0;
    /// In samples.
    float length = 0;
  };

  /// For this thread and this call only, so that outputs disturb neither each other nor a game's own use of OpenAL.
  class Current {
   public:
    explicit Current(const OpenAlOutput& output) : al_(output.al_) { al_.set_thread_context(output.context_.get()); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { al_.set_thread_context(nullptr); }

   private:
    const OpenAl& al_;
  };

  const Buffer& buffer_of(const Timbre& timbre) {
    const auto [entry, is_new] = buffers_.try_emplace(timbre);
    Buffer& buffer = entry->second;
    if (is_new) {
      const std::vector<std::int16_t> samples = synthesise(timbre);
      al_.make_buffers(1, &buffer.name);
      al_.fill_buffer(buffer.name, AL_FORMAT_MONO16, samples.data(),
                      static_cast<ALsizei>(std::span(samples).size_bytes()), ALsizei{sample_rate});
      buffer.length = static_cast<float>(samples.size());
    }
    return buffer;
  }

  void set_path(ALuint source, const Path& path) const {
    al_.source_vector(source, AL_POSITION, path.offset.x, path.offset.y, path.offset.z);
    al_.source_vector(source, AL_VELOCITY, path.velocity.x, path.velocity.y, path.velocity.z);
    al_.source_float(source, AL_SOURCE_RADIUS, source_width * length(path.offset));
    al_.source_float(source, AL_GAIN, path.gain);
    // A source copies a filter's settings, so one filter serves them all.
    al_.filter_float(filter_, AL_LOWPASS_GAINHF, path.treble);
    al_.source_integer(source, AL_DIRECT_FILTER, as_integer(filter_));
    al_.source_integers(source, AL_AUXILIARY_SEND_FILTER, path.echoes ? as_integer(slot_) : AL_EFFECTSLOT_NULL, 0,
                        as_integer(filter_));
  }

  OpenAl al_;
  std::unique_ptr<ALCdevice, LPALCCLOSEDEVICE> device_;
  std::unique_ptr<ALCcontext, LPALCDESTROYCONTEXT> context_;
  std::array<ALuint, most_voices> sources_{};
  /// Of what each plays, in samples.
  std::array<float, most_voices> lengths_{};
  std::map<Timbre, Buffer> buffers_;
  ALuint filter_ = 0;
  ALuint slot_ = 0;
  ALuint reverb_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_output(Destination destination) {
  const QuietAlsa quiet;
  return std::make_unique<OpenAlOutput>(destination);
}

}  // namespace pawl::render::sound
