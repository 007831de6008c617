#include "pawl/replay/playback.hpp"

#include "format/payloads.hpp"
#include "reading/keyframes.hpp"
#include "reading/track_reader.hpp"

namespace pawl {

using namespace replay;

class Playback::Parts {
 public:
  Parts(const Recording& recording, const Game& game, const Execution& execution)
      : recording_(recording), file_(RecordingFile::of(recording)), game_(game.clone()), execution_(execution) {
    if (const std::optional<std::string> reason = recording.incompatibility(game.identity())) {
      throw InputError(*reason);
    }
    seek(file_.info().first_tick);
  }

  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }

  bool step() {
    if (simulation_->tick() >= file_.info().last_tick) {
      file_.require_no_damage();
      return false;
    }
    if (in_step_ && !file_.restarts_at(file_.skip_gap(simulation_->tick() + 1))) {
      advance();
    } else {
      seek(simulation_->tick() + 1);
    }
    return true;
  }

  void seek(TickNumber tick) {
    file_.require_tick(tick);
    tick = file_.skip_gap(tick);
    const Chunk keyframe = file_.keyframe_before(tick);
    if (!in_step_ || simulation_->tick() > tick || simulation_->tick() < keyframe.ticks.first) {
      simulation_ = load_keyframe(file_, keyframe, *game_);
      ticks_.start_after(keyframe);
      hashes_.start_after(keyframe);
      in_step_ = true;
    }
    while (simulation_->tick() < tick) {
      advance();
    }
  }

 private:
  void advance() {
    in_step_ = false;
    const Tick tick = ticks_.next();
    const Hash stored = hashes_.next();
    simulation_->step(tick, execution_);
    if (const Hash hash = simulation_->hash(); hash != stored) {
      throw CheckError(file_.name() + ": diverges at tick " + std::to_string(simulation_->tick()) +
                       ": the recording has hash " + to_string(stored) + ", the simulation " + to_string(hash));
    }
    in_step_ = true;
  }

  /// Keeps the file open.
  Recording recording_;
  const RecordingFile& file_;
  std::unique_ptr<Game> game_;
  Execution execution_;
  std::optional<Simulation> simulation_;
  TrackReader<ChunkKind::ticks, read_tick> ticks_{file_};
  TrackReader<ChunkKind::hashes, read_hash> hashes_{file_};
  /// False after an error: the state and the tracks then start again from a keyframe.
  bool in_step_ = false;
};

Playback::Playback(const Recording& recording, const Game& game, const Execution& execution)
    : parts_(std::make_unique<Parts>(recording, game, execution)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const Simulation& Playback::simulation() const { return parts_->simulation(); }

bool Playback::step() { return parts_->step(); }

void Playback::seek(TickNumber tick) { parts_->seek(tick); }

Simulation take_over(const Recording& recording, TickNumber tick, const Game& game, const Execution& execution) {
  if (!recording.incompatibility(game.identity())) {
    Playback playback(recording, game, execution);
    playback.seek(tick);
    return playback.simulation();
  }
  const RecordingFile& file = RecordingFile::of(recording);
  file.require_tick(tick);
  tick = file.skip_gap(tick);
  const Chunk keyframe = file.keyframe_before(tick);
  const SavedState saved = read_keyframe(file, keyframe);
  std::optional<Simulation> state;
  try {
    state = Simulation::load(saved.snapshot, game);
  } catch (const InputError& error) {
    throw InputError(file.name() + ": cannot play on from it: " + error.what());
  }
  TrackReader<ChunkKind::ticks, read_tick> ticks(file);
  ticks.start_after(keyframe);
  for (TickNumber taken = saved.tick; taken < tick; ++taken) {
    state->step(ticks.next(), execution);
  }
  return std::move(*state);
}

}  // namespace pawl
