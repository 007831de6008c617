#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/islands.hpp"
#include "dynamics/restraint.hpp"
#include "pawl/sim/execution.hpp"
#include "solver/bounces.hpp"
#include "solver/colouring.hpp"
#include "solver/joint_solver.hpp"

namespace pawl {

/// Solves one step's contacts and joints in substeps. It keeps only buffers from one step to the next.
class Solver {
 public:
  struct Problem {
    std::span<const Participant> participants;
    std::span<const Link> links;
    std::span<Contact> contacts;
    const Islands& islands;
    std::uint32_t tick_rate;
    JointSolver::Problem joints;
  };

  struct ContactResult {
    /// The normal impulse of the whole step, over the reduced mass.
    Fixed load{};
    /// The smallest at the end of the step, in metres.
    Fixed gap{};
  };

  /// Updates the contacts' colours, and their impulses and the joints'.
  void solve(const Problem& problem, Kernel kernel);

  /// For a dynamic participant that has contacts or joints.
  [[nodiscard]] Outcome outcome(const Participant& participant, std::size_t position) const;
  [[nodiscard]] const ContactResult& result(std::size_t contact) const { return results_[contact]; }

 private:
  struct Run {
    Batch batch{};
    bool crowded = false;
  };

  void choose_fraction_bits(const Problem& problem);
  void load_bodies(const Problem& problem);
  void prepare_blocks(const Problem& problem);
  void prepare_block(const Problem& problem, std::span<const std::uint32_t> members, Block& block);
  void run_substeps(const ContactKernel& kernel);
  void apply_locks();
  void apply_lock(const SolverBody& body, const Restraint& restraint) const;
  void store_results(const Problem& problem);

  Colouring colouring_;
  Bounces bounces_;
  JointSolver joints_;
  std::vector<SolverBody> bodies_;
  /// With the position of each one's body.
  std::vector<std::pair<std::size_t, Restraint>> restraints_;
  bool any_rolling_resistance_ = false;
  /// For each island, the whole bits that its velocities need.
  std::vector<int> range_bits_;
  std::vector<std::int32_t> words_;
  BodyArrays arrays_;
  std::vector<Block> blocks_;
  std::vector<Run> runs_;
  std::vector<ContactResult> results_;
};

}  // namespace pawl
