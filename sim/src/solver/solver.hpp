#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/bounces.hpp"
#include "solver/colouring.hpp"
#include "solver/joint_solver.hpp"
#include "solver/rows.hpp"

namespace pawl {

/// Solves one step's contacts and joints in substeps. It keeps only buffers from one step to the next.
class Solver {
 public:
  struct Problem {
    std::span<const Participant> participants{};
    std::span<const ContactLink> links{};
    std::span<Contact> contacts{};
    std::span<const JointLink> joint_links{};
    std::span<Joint> joints{};
    std::uint32_t tick_rate = 0;
  };

  struct ContactResult {
    /// The normal impulse of the whole step, over the reduced mass.
    Fixed load{};
    /// The smallest at the end of the step, in metres.
    Fixed gap{};
  };

  // In this order, each step. The team must last until the results are stored.
  /// Finds the islands, the colours and each island's number format.
  void arrange(const Problem& problem, Islands& islands, Team& team);
  void prepare(Kernel kernel);
  void run_substeps();
  /// Updates the contacts' colours, and their impulses and the joints'.
  void store_results();

  /// For a dynamic participant that has contacts or joints.
  [[nodiscard]] Outcome outcome(std::size_t position) const { return bodies_.outcome(position); }
  /// The same, given its outcome's spin. None unless it has a joint.
  [[nodiscard]] std::optional<TurnedBody> turned(std::size_t position, const Vector3& spin) const {
    return joints_.turned(position, spin);
  }
  [[nodiscard]] const ContactResult& result(std::size_t contact) const { return results_[contact]; }

 private:
  /// The blocks of one colour.
  struct Run {
    Batch batch{};
    bool crowded = false;
  };

  [[nodiscard]] bool is_idle() const { return problem_.contacts.empty() && problem_.joints.empty(); }
  void find_islands(Islands& islands);
  void find_runs();
  void prefetch_group(std::size_t index) const;
  void prepare_group(std::size_t index, std::vector<Bounce>& bounces);
  void pass(ContactKernel::Solve ContactKernel::* solve);

  void store_group(std::size_t index, Fixed substep);

  Problem problem_;
  Team* team_ = nullptr;
  const Kernels* kernels_ = nullptr;
  SolverBodies bodies_;
  Colouring colouring_;
  JointSolver joints_;
  /// One block, and maybe one rolling part, for each of the colouring's groups.
  std::vector<Block> blocks_;
  std::vector<Rolling> rolling_;
  std::vector<PointRow> points_;
  std::vector<Run> runs_;
  std::vector<Bounce> bounces_;
  Collector<Bounce> bounce_collector_;
  std::vector<ContactResult> results_;
};

}  // namespace pawl
