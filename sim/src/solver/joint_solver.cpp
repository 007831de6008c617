#include "solver/joint_solver.hpp"

#include <bit>
#include <cstring>
#include <numeric>

#include "joints/joint_tuning.hpp"
#include "state/buffers.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// It takes whatever fits no other colour, and is solved one joint at a time.
constexpr std::size_t crowded_colour = 63;
constexpr std::uint64_t crowded_bit = std::uint64_t{1} << crowded_colour;
/// At least as many as there are.
constexpr std::size_t joint_kinds = spare_bodies;

int whole_bits(Fixed value) { return detail::bits_of(value.raw()) - Fixed::fraction_bits; }

MassPair masses_of(const JointLink& link, const std::array<const Participant*, 2>& ends) {
  if (ends[1]->inertia_scale == 1 && (link.to_world() || ends[0]->inertia_scale == 1)) {
    return link.properties->masses;
  }
  return pair_masses(link.to_world() ? 0 : ends[0]->mass(), ends[1]->mass());
}

/// Every lane of a full block is written, so only what sums up or may go unused needs zeroing.
void clear(JointBlock& block) {
  if (block.lane_count < block_lanes) {
    std::memset(&block, 0, offsetof(JointBlock, rows) + block.row_count * sizeof(JointRow));
  }
  block.load = {};
  block.spin_loads = {};
  for (std::size_t index = 0; index < max_freedoms; ++index) {
    if (block.uses[index]) {
      block.freedoms[index] = {};
    }
  }
}

}  // namespace

int JointSolver::range_bits(const Joint& joint, const JointLink& link, std::span<const Participant> participants) {
  const JointTraits& traits = link.properties->traits;
  const Participant& first = participants[link.first];
  const Participant& second = participants[link.second];
  const auto anchor_speed = [](const Participant& body, Fixed lever) {
    return length_bound(body.velocity) + length_bound(body.spin) * lever;
  };
  const Fixed first_lever = link.to_world() ? 0 : link.properties->levers[0].length + first.properties->reach;
  const Fixed second_lever = link.properties->levers[1].length + second.properties->reach;
  const Fixed apart = link.properties->slides() ? length_bound(second.position - first.position) : 0;
  Fixed speed = std::max(anchor_speed(first, first_lever + apart), anchor_speed(second, second_lever));
  if (link.properties->digest.uses.any() && traits.motor) {
    const bool slides = traits.kind == JointKind::slider || traits.kind == JointKind::distance;
    const Fixed lever = std::max(first.dynamic ? first_lever : 0, second.dynamic ? second_lever : 0);
    speed = std::max(speed, std::min(abs(traits.motor->speed) * (slides ? 1 : lever), tuning::foreseen_motor_speed));
  }
  std::uint64_t impulses = 0;
  for (const std::int32_t impulse : joint.impulses) {
    impulses |= detail::magnitude(impulse);
  }
  const int impulse_bits = detail::bits_of(static_cast<std::int64_t>(impulses)) - joint.fraction_bits;
  return std::max(std::max(whole_bits(speed), impulse_bits) + tuning::substep_bits, tuning::least_joint_range_bits);
}

std::size_t JointSolver::stand_in_count(std::span<const JointLink> links) {
  return links.size() - static_cast<std::size_t>(std::ranges::count_if(links, &Bond::is_paired));
}

void JointSolver::arrange(const Problem& problem) {
  problem_ = problem;
  taken_.clear();
  groups_.clear();
  if (!problem.joints.empty()) {
    colour();
    group();
    find_holders();
  }
}

/// No two joints of a colour share a dynamic body. Joints seldom change, so colouring them in order is steady.
void JointSolver::colour() {
  taken_.resize(problem_.participants.size());
  buckets_.clear();
  for (const JointLink& link : problem_.links) {
    const auto colour =
        static_cast<std::size_t>(std::countr_one((taken_[link.first] | taken_[link.second]) & ~crowded_bit));
    taken_[link.first] |= link.first_moves ? std::uint64_t{1} << colour : 0;
    taken_[link.second] |= link.second_moves ? std::uint64_t{1} << colour : 0;
    buckets_.push_back(static_cast<std::uint16_t>(colour * joint_kinds + static_cast<std::size_t>(link.kind)));
  }
}

void JointSolver::group() {
  std::array<std::uint32_t, (crowded_colour + 1) * joint_kinds + 1> starts{};
  for (const std::uint16_t bucket : buckets_) {
    ++starts[bucket + 1U];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  order_.resize(buckets_.size());
  for (std::uint32_t position = 0; position < buckets_.size(); ++position) {
    order_[starts[buckets_[position]]++] = position;
  }
  for (std::size_t next = 0; next < order_.size(); next += groups_.back().members.size()) {
    const std::uint16_t bucket = buckets_[order_[next]];
    groups_.push_back({std::span(order_).subspan(next, std::min<std::size_t>(starts[bucket] - next, block_lanes)),
                       static_cast<std::uint8_t>(bucket / joint_kinds)});
  }
}

void JointSolver::find_holders() {
  turning_.clear();
  auto place = std::uint32_t{0};
  for (; place < taken_.size(); ++place) {
    if (taken_[place] != 0) {
      turning_.push_back(place);
    }
  }
  stand_ins_.clear();
  for (const JointLink& link : problem_.links) {
    stand_ins_.push_back(place);
    if (link.is_paired()) {
      continue;
    }
    if (!link.to_world() && problem_.participants[link.first_moves ? link.second : link.first].spin != Vector3{}) {
      turning_.push_back(place);
    }
    ++place;
  }
  holders_.resize(place);
}

void JointSolver::prepare(const SolverBodies& bodies, const JointKernel& kernel, Team& team) {
  runs_.clear();
  team_ = &team;
  if (groups_.empty()) {
    return;
  }
  bodies_ = &bodies;
  kernel_ = &kernel;
  rotations_.resize(bodies.arrays().words);
  std::fill_n(rotations_.begin(), offset_of_body(0), 0);
  arrays_ = {bodies.arrays(), rotations_.data(), softness_of(tuning::joint_frequency, tuning::joint_damping_ratio)};
  team.each(taken_.size(), grains::bodies, [&](std::size_t position) {
    if (const SolverBody& body = bodies[position]; taken_[position] != 0) {
      holders_[position] = holder_of(problem_.participants[position], body.offset, body.fraction_bits);
      start_rotation(holders_[position], arrays_);
    }
  });
  const Substep substep(problem_.tick_rate);
  lanes_.resize(problem_.joints.size());
  make_room(blocks_, groups_.size());
  team.each(groups_.size(), grains::joint_blocks, [&](std::size_t index) { prepare_group(index, substep); });
  turning_blocks_.resize(blocks_for(turning_.size()));
  team.each(turning_blocks_.size(), grains::joint_blocks,
            [&](std::size_t index) { prepare_turning_block(index, substep); });
  find_runs();
}

void JointSolver::find_runs() {
  for (std::size_t start = 0, end = 0; start < groups_.size(); start = end) {
    while (end < groups_.size() && groups_[end].colour == groups_[start].colour) {
      ++end;
    }
    runs_.push_back({std::span(blocks_).subspan(start, end - start), groups_[start].colour == crowded_colour});
  }
}

void JointSolver::prepare_group(std::size_t index, const Substep& substep) {
  const std::span members = groups_[index].members;
  JointBlock& block = blocks_[index];
  block.kind = problem_.links[members[0]].kind;
  block.lane_count = static_cast<std::uint32_t>(members.size());
  block.row_count = rigid_row_count(block.kind);
  block.swings = {};
  UsedFreedoms used;
  for (const std::uint32_t joint : members) {
    used |= problem_.links[joint].properties->digest.uses;
  }
  for (std::size_t which = 0; which < max_freedoms; ++which) {
    block.uses[which] = used[which];
  }
  block.has_freedoms = used.any();
  clear(block);
  // A colour has one block with spare lanes for each kind.
  for (EndPack& end : block.ends) {
    end.body.fill(static_cast<std::int32_t>(static_cast<std::size_t>(block.kind) * body_words));
  }
  for (std::size_t lane = 0; lane < members.size(); ++lane) {
    (lanes_[members[lane]] = lane_of(members[lane])).write_geometry(substep, block, lane);
  }
  kernel_->make_rows({&block, 1}, arrays_);
  for (std::size_t lane = 0; lane < members.size() && block.has_freedoms; ++lane) {
    lanes_[members[lane]].write_drives(substep, block, lane);
  }
}

JointLane JointSolver::lane_of(std::uint32_t joint) {
  const JointLink& link = problem_.links[joint];
  const std::array<const Participant*, 2> ends{link.to_world() ? nullptr : &problem_.participants[link.first],
                                               &problem_.participants[link.second]};
  std::array<const Holder*, 2> holders{&holders_[link.first], &holders_[link.second]};
  std::array anchors{link.properties->ends[0].position, link.properties->ends[1].position};
  if (!link.is_paired()) {
    const std::size_t end = link.first_moves ? 1 : 0;
    holders[end] = &add_stand_in(stand_ins_[joint], ends[end], anchors[end], *holders[1 - end]);
  }
  const Vector3 travel = ends[1]->travel - (ends[0] != nullptr ? ends[0]->travel : Vector3{});
  return {problem_.joints[joint], *link.properties, holders, anchors, masses_of(link, ends), 2 * length_bound(travel)};
}

/// A body that does not spin is taken to be at its anchor, which may be far from its centre.
const Holder& JointSolver::add_stand_in(std::uint32_t place, const Participant* body, Vector3& anchor,
                                        const Holder& other) {
  Holder& holder =
      holders_[place] = {.stands_in = true, .offset = offset_of_body(place), .fraction_bits = other.fraction_bits};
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
  start_rotation(holder, arrays_);
  return holder;
}

void JointSolver::prepare_turning_block(std::size_t index, const Substep& substep) {
  TurningBlock& block = turning_blocks_[index] = {};
  for (std::size_t next = index * block_lanes; next < turning_.size() && block.lane_count < block_lanes; ++next) {
    prepare_turning(holders_[turning_[next]], substep, arrays_, block, block.lane_count++);
  }
}

void JointSolver::pass(JointKernel::Solve JointKernel::* solve) const {
  for (const Run& run : runs_) {
    if (run.crowded) {
      (scalar_kernel().joints.*solve)(run.blocks, arrays_);
    } else {
      team_->share(run.blocks.size(), grains::joint_blocks,
                   [&](Portion portion) { (kernel_->*solve)(portion.of(run.blocks), arrays_); });
    }
  }
}

void JointSolver::over_turning(JointKernel::Turn act) {
  team_->share(turning_blocks_.size(), grains::blocks_to_solve,
               [&](Portion portion) { act(portion.of(std::span(turning_blocks_)), arrays_); });
}

// Rows change between substeps, so what joints do cannot simply be repeated as the contacts' part is.
void JointSolver::push() {
  if (!runs_.empty()) {
    bodies_->sweep(kernel_->pause_change, *team_);
    pass(&JointKernel::warm_start);
    over_turning(kernel_->precess);
    pass(&JointKernel::push);
    bodies_->sweep(kernel_->resume_change, *team_);
  }
}

void JointSolver::turn_and_relax() {
  if (!runs_.empty()) {
    over_turning(kernel_->turn);
    bodies_->sweep(kernel_->pause_change, *team_);
    pass(&JointKernel::relax);
    bodies_->sweep(kernel_->resume_change, *team_);
  }
}

void JointSolver::store_results() const {
  team_->each(groups_.size(), grains::joint_blocks, [this](std::size_t index) {
    const std::span members = groups_[index].members;
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
      lanes_[members[lane]].store(blocks_[index], lane, arrays_);
    }
  });
}

std::optional<TurnedBody> JointSolver::turned(std::size_t participant, const Vector3& spin) const {
  if (participant >= taken_.size() || taken_[participant] == 0) {
    return std::nullopt;
  }
  const Holder& holder = holders_[participant];
  return TurnedBody{rotation_of(holder, arrays_), axes_of(carrier_of(holder, arrays_)).to_world(spin)};
}

}  // namespace pawl
