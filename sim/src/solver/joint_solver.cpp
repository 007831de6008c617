#include "solver/joint_solver.hpp"

#include <bit>
#include <cstring>

#include "joints/joint_tuning.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// It takes whatever fits no other colour, and is solved one joint at a time.
constexpr std::uint64_t crowded_colour = 63;
constexpr int kind_shift = 32;
constexpr int colour_shift = 40;

int whole_bits(Fixed value) { return detail::bits_of(value.raw()) - Fixed::fraction_bits; }

Fixed lever_of(const Participant& body, const Pose& end) { return length_bound(end.position) + body.properties->reach; }

MassPair masses_of(const JointLink& link, const std::array<const Participant*, 2>& ends) {
  if (ends[1]->inertia_scale == 1 && (link.to_world() || ends[0]->inertia_scale == 1)) {
    return link.properties->masses;
  }
  return pair_masses(link.to_world() ? 0 : ends[0]->mass(), ends[1]->mass());
}

/// Zeroes only what a block of this shape uses: a plain ball joint needs less than half of it.
void clear(JointBlock& block) {
  std::memset(&block, 0, offsetof(JointBlock, rows) + block.row_count * sizeof(JointRow));
  for (std::size_t index = 0; index < max_freedoms; ++index) {
    if (block.uses[index]) {
      block.freedoms[index] = {};
    }
  }
}

}  // namespace

int JointSolver::range_bits(const Problem& problem, std::size_t joint) {
  const JointLink& link = problem.links[joint];
  const JointTraits& traits = link.properties->traits;
  const Participant& first = problem.participants[link.first];
  const Participant& second = problem.participants[link.second];
  const auto anchor_speed = [](const Participant& body, Fixed lever) {
    return length_bound(body.velocity) + length_bound(body.spin) * lever;
  };
  const Fixed first_lever = link.to_world() ? 0 : lever_of(first, link.properties->ends[0]);
  const Fixed second_lever = lever_of(second, link.properties->ends[1]);
  const Fixed apart = link.properties->slides() ? length_bound(second.position - first.position) : 0;
  Fixed speed = std::max(anchor_speed(first, first_lever + apart), anchor_speed(second, second_lever));
  if (traits.motor) {
    const bool slides = traits.kind == JointKind::slider || traits.kind == JointKind::distance;
    const Fixed lever = std::max(first.dynamic ? first_lever : 0, second.dynamic ? second_lever : 0);
    speed = std::max(speed, std::min(abs(traits.motor->speed) * (slides ? 1 : lever), tuning::foreseen_motor_speed));
  }
  std::uint64_t impulses = 0;
  for (const std::int32_t impulse : problem.joints[joint].impulses) {
    impulses |= detail::magnitude(impulse);
  }
  const int impulse_bits = detail::bits_of(static_cast<std::int64_t>(impulses)) - problem.joints[joint].fraction_bits;
  return std::max(std::max(whole_bits(speed), impulse_bits) + tuning::substep_bits, tuning::least_joint_range_bits);
}

std::size_t JointSolver::stand_in_count(const Problem& problem) {
  return static_cast<std::size_t>(std::ranges::count_if(problem.links, [&](const JointLink& link) {
    return link.to_world() || !problem.participants[link.first].dynamic || !problem.participants[link.second].dynamic;
  }));
}

void JointSolver::prepare(const Problem& problem, std::span<const SolverBody> bodies, const BodyArrays& arrays,
                          const JointKernel& kernel) {
  runs_.clear();
  holder_of_.clear();
  if (problem.joints.empty()) {
    return;
  }
  kernel_ = &kernel;
  rotations_.assign(arrays.words, 0);
  arrays_ = {arrays, rotations_.data(), softness_of(tuning::joint_frequency, tuning::joint_damping_ratio)};
  const Substep substep(problem.tick_rate);
  gather_holders(problem, bodies);
  prepare_turning_blocks(substep);
  colour(problem);
  prepare_blocks(problem, substep);
  pass(&JointKernel::make_rows);
  for (const Run& run : runs_) {
    for (JointBlock& block : run.blocks) {
      for (std::size_t lane = 0; lane < block.lane_count; ++lane) {
        lanes_[block.joints[lane]].write_drives(substep, block, lane);
      }
    }
  }
}

void JointSolver::gather_holders(const Problem& problem, std::span<const SolverBody> bodies) {
  holders_.clear();
  holders_.reserve(2 * problem.joints.size());
  holder_of_.resize(problem.participants.size());
  next_offset_ = static_cast<std::int32_t>((problem.participants.size() + 1) * body_words);
  lanes_.clear();
  for (std::size_t position = 0; position < problem.joints.size(); ++position) {
    const JointLink& link = problem.links[position];
    const std::array<const Participant*, 2> ends{link.to_world() ? nullptr : &problem.participants[link.first],
                                                 &problem.participants[link.second]};
    std::array<const Holder*, 2> holders{};
    for (std::size_t end = 0; end < 2; ++end) {
      const std::uint32_t body = end == 0 ? link.first : link.second;
      if (ends[end] != nullptr && ends[end]->dynamic) {
        if (holder_of_[body] == nullptr) {
          holder_of_[body] =
              &holders_.emplace_back(holder_of(*ends[end], bodies[body].offset, bodies[body].fraction_bits));
        }
        holders[end] = holder_of_[body];
      }
    }
    std::array anchors{link.properties->ends[0].position, link.properties->ends[1].position};
    for (std::size_t end = 0; end < 2; ++end) {
      holders[end] = holders[end] != nullptr ? holders[end] : &add_stand_in(ends[end], anchors[end], *holders[1 - end]);
    }
    const Vector3 travel = ends[1]->travel - (ends[0] != nullptr ? ends[0]->travel : Vector3{});
    lanes_.emplace_back(problem.joints[position], *link.properties, holders, anchors, masses_of(link, ends),
                        2 * length_bound(travel));
  }
}

/// A body that does not spin is taken to be at its anchor, which may be far from its centre.
const Holder& JointSolver::add_stand_in(const Participant* body, Vector3& anchor, const Holder& other) {
  Holder& holder = holders_.emplace_back(Holder{.offset = next_offset_, .fraction_bits = other.fraction_bits});
  next_offset_ += static_cast<std::int32_t>(body_words);
  if (body != nullptr) {
    holder.position = body->position;
    holder.rotation = body->rotation;
  }
  if (body != nullptr && body->spin != Vector3{}) {
    const Fixed radius = std::max(length_bound(anchor), length_bound(other.position - holder.position)) +
                         largest_of(other.gyration) + tuning::thinnest_skin;
    holder.gyration = splat(radius);
    holder.inverse_gyration = splat(1 / radius);
  } else {
    holder.position = transform({holder.position, holder.rotation}, std::exchange(anchor, {}));
  }
  for (std::int32_t* words : {arrays_.bodies.velocities, arrays_.bodies.previous}) {
    if (body != nullptr) {
      put_words(words + holder.offset, body->velocity, holder.fraction_bits);
      put_words(words + holder.offset + spin_word, body->spin * holder.gyration.x, holder.fraction_bits);
    }
  }
  return holder;
}

void JointSolver::prepare_turning_blocks(const Substep& substep) {
  turning_blocks_.clear();
  for (const Holder& holder : holders_) {
    start_rotation(holder, arrays_);
    if (holder.gyration == Vector3{}) {
      continue;
    }
    if (turning_blocks_.empty() || turning_blocks_.back().lane_count == block_lanes) {
      turning_blocks_.emplace_back();
    }
    TurningBlock& block = turning_blocks_.back();
    prepare_turning(holder, substep, arrays_, block, block.lane_count++);
  }
}

/// No two joints of a colour share a dynamic body. Joints seldom change, so colouring them in order is steady.
void JointSolver::colour(const Problem& problem) {
  taken_.assign(problem.participants.size(), 0);
  order_.clear();
  for (std::size_t position = 0; position < problem.links.size(); ++position) {
    const JointLink& link = problem.links[position];
    const auto colour = static_cast<std::uint64_t>(std::countr_one(taken_[link.first] | taken_[link.second]));
    for (const std::uint32_t body : {link.first, link.second}) {
      taken_[body] |= problem.participants[body].dynamic && colour < crowded_colour ? std::uint64_t{1} << colour : 0;
    }
    order_.push_back(colour << colour_shift |
                     std::uint64_t{static_cast<std::uint8_t>(link.properties->traits.kind)} << kind_shift | position);
  }
  std::ranges::sort(order_);
}

void JointSolver::prepare_blocks(const Problem& problem, const Substep& substep) {
  std::size_t count = 0;
  std::size_t first_crowded = 0;
  for (std::size_t next = 0; next < order_.size(); ++count) {
    blocks_.resize(std::max(blocks_.size(), count + 1));
    JointBlock& block = blocks_[count];
    const std::uint64_t group = order_[next] >> kind_shift;
    first_crowded = order_[next] >> colour_shift < crowded_colour ? count + 1 : first_crowded;
    block.lane_count = 0;
    block.uses = {};
    for (; next < order_.size() && order_[next] >> kind_shift == group && block.lane_count < block_lanes; ++next) {
      const std::uint32_t position = block.joints[block.lane_count++] = static_cast<std::uint32_t>(order_[next]);
      const JointTraits& traits = problem.links[position].properties->traits;
      block.kind = traits.kind;
      std::ranges::transform(block.uses, used_freedoms(traits), block.uses.begin(), std::logical_or());
    }
    block.row_count = rigid_row_count(block.kind);
    clear(block);
    for (std::size_t lane = 0; lane < block.lane_count; ++lane) {
      lanes_[block.joints[lane]].write_geometry(substep, block, lane);
    }
  }
  const std::span used = std::span(blocks_).first(count);
  runs_ = {{used.first(first_crowded), false}, {used.subspan(first_crowded), true}};
}

void JointSolver::pass(JointKernel::Solve JointKernel::* solve) const {
  for (const Run& run : runs_) {
    ((run.crowded ? scalar_kernel().joints : *kernel_).*solve)(run.blocks, arrays_);
  }
}

// Rows change between substeps, so what joints do cannot simply be repeated as the contacts' part is.
void JointSolver::push() {
  if (!runs_.empty()) {
    kernel_->pause_change(arrays_.bodies);
    pass(&JointKernel::warm_start);
    kernel_->precess(turning_blocks_, arrays_);
    pass(&JointKernel::push);
    kernel_->resume_change(arrays_.bodies);
  }
}

void JointSolver::turn_and_relax() {
  if (!runs_.empty()) {
    kernel_->turn(turning_blocks_, arrays_);
    kernel_->pause_change(arrays_.bodies);
    pass(&JointKernel::relax);
    kernel_->resume_change(arrays_.bodies);
  }
}

void JointSolver::store_results() const {
  for (const Run& run : runs_) {
    for (const JointBlock& block : run.blocks) {
      for (std::size_t lane = 0; lane < block.lane_count; ++lane) {
        lanes_[block.joints[lane]].store(block, lane, arrays_);
      }
    }
  }
}

const Holder* JointSolver::turned(std::size_t participant) const {
  return participant < holder_of_.size() ? holder_of_[participant] : nullptr;
}

}  // namespace pawl
