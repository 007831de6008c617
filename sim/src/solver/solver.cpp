#include "solver/solver.hpp"

#include "solver/kernels.hpp"
#include "state/buffers.hpp"
#include "tuning.hpp"

namespace pawl {

void Solver::arrange(const Problem& problem, Islands& islands, Team& team) {
  problem_ = problem;
  team_ = &team;
  if (is_idle()) {
    islands.start(problem.participants.size());
    return;
  }
  bodies_.survey(problem.participants, JointSolver::stand_in_count(problem.joint_links), !problem.contacts.empty(),
                 team);
  team.both([&] { colouring_.assign(problem.participants.size(), problem.links, team.size()); },
            [&] {
              find_islands(islands);
              joints_.arrange({problem.participants, problem.joint_links, problem.joints, problem.tick_rate});
            });
}

void Solver::find_islands(Islands& islands) {
  const auto each_bond = [this](const auto& visit) {
    std::ranges::for_each(problem_.links, visit);
    std::ranges::for_each(problem_.joint_links, visit);
  };
  islands.start(problem_.participants.size());
  each_bond([&](const Bond& bond) { islands.join(bond); });
  islands.finish();
  bodies_.choose_ranges(islands);
  each_bond([this](const Bond& bond) { bodies_.widen_range(bond); });
}

void Solver::prepare(Kernel kernel) {
  if (is_idle()) {
    return;
  }
  const Kernels* vector = vector_kernel(kernel);
  kernels_ = vector != nullptr ? vector : &scalar_kernel();
  bodies_.load(*team_);
  const std::size_t count = colouring_.groups().size();
  make_room(blocks_, count);
  make_room(rolling_, bodies_.any_resists_rolling() ? count : 0);
  make_room(points_, colouring_.point_count());
  find_runs();
  bounce_collector_.collect(*team_, count, grains::blocks_to_prepare, bounces_, [this](Portion portion, auto& found) {
    for (std::size_t index = portion.begin; index < portion.end; ++index) {
      prepare_group(index, found);
    }
  });
  joints_.prepare(bodies_, kernels_->joints, *team_);
}

void Solver::find_runs() {
  const Softness paired = softness_of(tuning::contact_frequency, tuning::contact_damping_ratio);
  const Softness ground = softness_of(tuning::ground_frequency, tuning::ground_damping_ratio);
  runs_.clear();
  const std::span groups = colouring_.groups();
  for (std::size_t start = 0, end = 0; start < groups.size(); start = end) {
    const std::uint8_t colour = groups[start].colour;
    while (end < groups.size() && groups[end].colour == colour) {
      ++end;
    }
    const bool grounded = Colouring::is_grounded(colour);
    runs_.push_back({.batch = {std::span(blocks_).subspan(start, end - start), grounded, grounded ? ground : paired},
                     .crowded = Colouring::is_crowded(colour)});
  }
}

void Solver::prefetch_group(std::size_t index) const {
  if (index < colouring_.groups().size()) {
    for (const std::uint32_t position : colouring_.groups()[index].members) {
      prefetch(problem_.contacts[position]);
      prefetch(problem_.links[position]);
    }
  }
}

void Solver::prepare_group(std::size_t index, std::vector<Bounce>& bounces) {
  prefetch_group(index + 1);
  const Colouring::Group& group = colouring_.groups()[index];
  Block& block = blocks_[index];
  block.points = std::span(points_).subspan(group.first_point, group.point_count);
  prepare_block({problem_.participants, problem_.links, problem_.contacts, bodies_,
                 std::int64_t{problem_.tick_rate} * tuning::substeps},
                group.members, kernels_->contacts, bodies_.any_resists_rolling() ? &rolling_[index] : nullptr, block);
  for (std::size_t lane = 0; lane < group.members.size() && bodies_.any_bounces(); ++lane) {
    const auto [first, second] = lane_order(problem_.links[group.members[lane]]);
    if (bodies_[first].bouncy || bodies_[second].bouncy) {
      if (const auto bounce = foresee_bounce(block, lane, problem_.participants[first], problem_.participants[second],
                                             bodies_[second].fraction_bits)) {
        bounces.push_back(*bounce);
      }
    }
  }
}

void Solver::run_substeps() {
  if (is_idle()) {
    return;
  }
  pass(&ContactKernel::warm_start);
  for (int substep = 0; substep < tuning::substeps; ++substep) {
    if (substep > 0) {
      bodies_.sweep(kernels_->contacts.repeat_change, *team_);
    }
    joints_.push();
    pass(&ContactKernel::push);
    bodies_.sweep(kernels_->contacts.add_travel, *team_);
    joints_.turn_and_relax();
    pass(&ContactKernel::relax);
  }
  for (const Bounce& bounce : bounces_) {
    apply_bounce(bounce, bodies_);
  }
}

void Solver::pass(ContactKernel::Solve ContactKernel::* solve) {
  for (const Run& run : runs_) {
    const Batch& batch = run.batch;
    if (run.crowded) {
      (scalar_kernel().contacts.*solve)(batch, bodies_.arrays());
      continue;
    }
    team_->share(batch.blocks.size(), grains::blocks_to_solve, [&](Portion portion) {
      (kernels_->contacts.*solve)({portion.of(batch.blocks), batch.grounded, batch.softness}, bodies_.arrays());
    });
  }
  bodies_.apply_locks();
}

void Solver::store_results() {
  if (is_idle()) {
    return;
  }
  resize_snugly(results_, problem_.contacts.size());
  const Fixed substep = Fixed(1) / (problem_.tick_rate * tuning::substeps);
  team_->each(colouring_.groups().size(), grains::blocks_to_solve,
              [&](std::size_t index) { store_group(index, substep); });
  joints_.store_results();
}

void Solver::store_group(std::size_t index, Fixed substep) {
  prefetch_group(index + 1);
  const Colouring::Group& group = colouring_.groups()[index];
  const Block& block = blocks_[index];
  for (std::size_t lane = 0; lane < group.members.size(); ++lane) {
    const std::uint32_t position = group.members[lane];
    const ContactLink& link = problem_.links[position];
    const int bits = bodies_[link.mover()].fraction_bits;
    Contact& contact = problem_.contacts[position];
    contact.colour = group.colour;
    contact.fraction_bits = static_cast<std::uint8_t>(bits);
    store_lane(block, lane, !link.second_moves, contact);
    std::int32_t gap = block.points[0].gap[lane];
    for (std::size_t point = 1; point < link.point_count; ++point) {
      gap = std::min(gap, block.points[point].gap[lane]);
    }
    results_[position] = {.load = from_lane(block.load[lane], bits - tuning::substep_bits),
                          .gap = from_lane(gap, bits) * substep};
  }
}

}  // namespace pawl
