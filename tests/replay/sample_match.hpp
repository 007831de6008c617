// A small game, a match of it, and the means to take its recording apart.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <vector>

#include "format/chunk.hpp"
#include "pawl/replay/playback.hpp"
#include "pawl/replay/recorder.hpp"
#include "pawl/replay/verify.hpp"

namespace pawl::replay {

/// Each player kicks a ball of their own.
class BallGame : public Game {
 public:
  explicit BallGame(GameIdentity identity = {.name = "balls"}) : identity_(std::move(identity)) {}

  [[nodiscard]] GameIdentity identity() const override { return identity_; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<BallGame>(*this); }
  void fields(Fields& field) override;
  void join(World& world, Seat seat) override;
  void leave(World& world, Seat seat) override;
  void step(World& world, std::span<const SeatIntent> intents) override;
  void present(const World& world, Frame& frame) const override;
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override { return {}; }

 private:
  GameIdentity identity_;
  std::array<BodyId, 4> balls_{};
  std::uint32_t kicks_ = 0;
};

/// Ground and a few crates, at tick 0.
Simulation sample_start(std::uint32_t tick_rate = 60);
/// Players join, kick, pause and leave.
Tick sample_tick(TickNumber number);
void play(Simulation& simulation, TickNumber until, Recorder* recorder = nullptr);
Simulation sample_state(TickNumber tick);

/// Adds what comes from no body: a pictured item that stretches, lights, water that is far from the origin and
/// freezes, effects, zones, a sight cone, and at times a diagram. All follow from the frame's tick. The fixtures hold
/// it as it is.
void add_decor(Frame& frame);
/// Allows for the rounding that the format states.
void expect_same_decor(const Frame& shown, const Frame& frame);

struct LooseChunk {
  ChunkKind kind{};
  TickRange ticks{};
  Bytes payload{};
};

/// Gives each test a folder of its own.
class RecordingTest : public testing::Test {
 protected:
  RecordingTest();
  ~RecordingTest() override;

  /// Records the sample match to `path_`.
  void record(TickNumber last, TickNumber first = 0);
  [[nodiscard]] Verified verify_file() const;

  [[nodiscard]] Bytes read_file() const;
  void write_file(ByteView bytes) const;
  [[nodiscard]] std::vector<Chunk> heads() const;
  /// All but the index and the end mark.
  [[nodiscard]] std::vector<LooseChunk> read_chunks() const;
  /// With valid checksums, and an end mark but no index.
  void write_chunks(const std::vector<LooseChunk>& chunks) const;

  std::filesystem::path folder_;
  std::filesystem::path path_;
};

LooseChunk& chunk_of(std::vector<LooseChunk>& chunks, ChunkKind kind, TickNumber first);

/// The message of the exception that the work must throw.
template <class Exception, class Work>
std::string thrown(const Work& work) {
  try {
    work();
  } catch (const Exception& error) {
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

}  // namespace pawl::replay
