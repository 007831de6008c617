#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "dynamics/islands.hpp"
#include "dynamics/restraint.hpp"
#include "solver/words.hpp"
#include "threads/collector.hpp"

namespace pawl {

inline constexpr int friction_root_bits = 28;

/// What drafting a contact needs of a participant, in one cache line.
struct alignas(64) SolverBody {
  Vector3 position{};
  Scaled mass{};
  std::int32_t friction_root = 0;
  /// Of its velocity, in words; 0 unless it is dynamic.
  std::int32_t offset = 0;
  std::int32_t rolling_resistance = 0;
  /// Half its thickness, in the format of a patch's radius. Only that of a dynamic body counts.
  std::int32_t rolling_radius = 0;
  std::int16_t anchor_exponent = 0;
  /// Its island's choice for this step.
  std::int16_t fraction_bits = 0;
  bool bouncy = false;
  /// It is a conveyor, or is kinematic and moving.
  bool drifts = false;
};

/// The participants in the solver's formats. It keeps only buffers from one step to the next.
class SolverBodies {
 public:
  // In this order, each step.
  /// `stand_ins` is how many more places the joints need. With no contacts, only a body's offset and bits are set.
  void survey(std::span<const Participant> participants, std::size_t stand_ins, bool any_contacts, Team& team);
  void choose_ranges(const Islands& islands);
  void widen_range(const Bond& bond);
  void load(Team& team);

  [[nodiscard]] const SolverBody& operator[](std::size_t position) const { return bodies_[position]; }
  [[nodiscard]] const BodyArrays& arrays() const { return arrays_; }
  [[nodiscard]] const std::int32_t* frames() const { return frames_.data(); }
  [[nodiscard]] bool any_bounces() const { return any_bounces_; }
  [[nodiscard]] bool any_resists_rolling() const { return any_resists_rolling_; }
  /// Spare lanes use the first frame.
  static std::int32_t frame_of(std::size_t position) { return static_cast<std::int32_t>((position + 1) * frame_words); }

  /// Runs a kernel over all of the words.
  void sweep(void (*kernel)(const BodyArrays&), Team& team) const;
  /// A lock acts as a contact that has the last word in each pass, so the lanes need know nothing of it.
  void apply_locks() const;
  void apply_lock_at(std::int32_t offset) const;

  [[nodiscard]] Outcome outcome(std::size_t position) const;

 private:
  struct Lock {
    std::int32_t offset = 0;
    int fraction_bits = 0;
    Restraint restraint;
  };

  void survey_body(std::size_t position);
  void load_body(std::size_t position);
  void apply(const Lock& lock) const;

  std::span<const Participant> participants_;
  const Islands* islands_ = nullptr;
  std::vector<SolverBody> bodies_;
  std::vector<std::int32_t> frames_;
  /// The whole bits that each participant's velocities need; and then, at an island's first, all that it needs.
  std::vector<std::int16_t> range_bits_;
  std::vector<std::int32_t> words_;
  BodyArrays arrays_;
  /// Those that have a lock, bounce or resist rolling.
  std::vector<std::uint32_t> special_;
  Collector<std::uint32_t> special_collector_;
  bool any_bounces_ = false;
  bool any_resists_rolling_ = false;
  std::vector<Lock> locks_;
};

}  // namespace pawl
