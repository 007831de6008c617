#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/joint_rows.hpp"
#include "solver/kernels.hpp"
#include "solver/solver_bodies.hpp"

namespace pawl {

/// The world stands as a second mention of b, and does not move.
struct JointLink : Bond {
  JointKind kind = JointKind::ball;
  bool breaks = false;
  const JointProperties* properties = nullptr;

  [[nodiscard]] bool to_world() const { return first == second; }
};

/// The joints' part of each substep. It keeps only buffers from one step to the next.
class JointSolver {
 public:
  struct Problem {
    std::span<const Participant> participants{};
    std::span<const JointLink> links{};
    std::span<Joint> joints{};
    std::uint32_t tick_rate = 0;
  };

  /// The whole bits that an island needs for this joint's sake.
  static int range_bits(const Joint& joint, const JointLink& link, std::span<const Participant> participants);
  /// How many places among the bodies' words it needs for stand-ins.
  static std::size_t stand_in_count(std::span<const JointLink> links);

  void arrange(const Problem& problem);
  /// The bodies are loaded, and the stand-ins' places follow theirs.
  void prepare(const SolverBodies& bodies, const JointKernel& kernel, Team& team);
  // Each comes before the contacts' own pass.
  void push();
  void turn_and_relax();
  void store_results() const;

  /// If the substeps turned this participant, where to. `spin` is the one that it ended with.
  [[nodiscard]] std::optional<TurnedBody> turned(std::size_t participant, const Vector3& spin) const;

 private:
  /// Joints of one colour and kind that share a block.
  struct Group {
    std::span<const std::uint32_t> members{};
    std::uint8_t colour = 0;
  };

  struct Run {
    std::span<JointBlock> blocks{};
    bool crowded = false;
  };

  void colour();
  void group();
  void find_holders();
  void find_runs();
  void prepare_group(std::size_t index, const Substep& substep);
  JointLane lane_of(std::uint32_t joint);
  const Holder& add_stand_in(std::uint32_t place, const Participant* body, Vector3& anchor, const Holder& other);
  void prepare_turning_block(std::size_t index, const Substep& substep);
  void pass(JointKernel::Solve JointKernel::* solve) const;
  void over_turning(JointKernel::Turn act);

  Problem problem_;
  const SolverBodies* bodies_ = nullptr;
  const JointKernel* kernel_ = nullptr;
  Team* team_ = nullptr;
  JointArrays arrays_;
  std::vector<std::int32_t> rotations_;
  /// For each participant, one bit for each colour that it has; 0 unless it is dynamic and jointed.
  std::vector<std::uint64_t> taken_;
  /// For each joint: its colour and kind together, its stand-in's place if it has one, and its lane.
  std::vector<std::uint16_t> buckets_;
  std::vector<std::uint32_t> stand_ins_;
  std::vector<JointLane> lanes_;
  /// Positions among the joints.
  std::vector<std::uint32_t> order_;
  std::vector<Group> groups_;
  std::vector<JointBlock> blocks_;
  std::vector<Run> runs_;
  /// By place: the participants, and then the stand-ins.
  std::vector<Holder> holders_;
  /// The places of those that may turn.
  std::vector<std::uint32_t> turning_;
  std::vector<TurningBlock> turning_blocks_;
};

}  // namespace pawl
