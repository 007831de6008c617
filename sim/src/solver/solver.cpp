#include "solver/solver.hpp"

#include <cstring>

#include "solver/kernels.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Lanes hold eight times the largest value that an island starts with, since levers and impacts amplify.
constexpr int usable_bits = 31 - 3;
constexpr int least_range_bits = 2;
constexpr int most_range_bits = 24;

/// Travel sums a velocity over the substeps, so it needs their bits too.
int travel_bits(const Participant& body) {
  const Fixed speed = length_bound(abs(body.velocity) + abs(body.velocity_gain)) +
                      length_bound(abs(body.spin) + abs(body.spin_gain)) * body.properties->reach +
                      (body.properties->conveys ? length_bound(body.properties->traits.surface_velocity) : 0);
  return detail::bits_of(speed.raw()) - Fixed::fraction_bits + tuning::substep_bits;
}

int impulse_bits(const Contact& contact) {
  std::int64_t total = 0;
  for (const ContactPoint& point : contact.used()) {
    total += point.impulse;
  }
  return detail::bits_of(total) - contact.fraction_bits;
}

Vector3 take(const std::int32_t* words, int fraction_bits) {
  return {from_lane(words[0], fraction_bits), from_lane(words[1], fraction_bits), from_lane(words[2], fraction_bits)};
}

std::size_t blocks_for(std::size_t lanes) { return (lanes + block_lanes - 1) / block_lanes; }

}  // namespace

void Solver::solve(const Problem& problem, Kernel kernel) {
  if (problem.contacts.empty() && problem.joints.joints.empty()) {
    return;
  }
  colouring_.assign(problem.participants, problem.links, problem.contacts);
  choose_fraction_bits(problem);
  load_bodies(problem);
  prepare_blocks(problem);
  const Kernels* vector = vector_kernel(kernel);
  const Kernels& kernels = vector != nullptr ? *vector : scalar_kernel();
  joints_.prepare(problem.joints, bodies_, arrays_, kernels.joints);
  run_substeps(kernels.contacts);
  bounces_.apply(arrays_, [this](std::int32_t offset) {
    const auto found = std::ranges::lower_bound(restraints_, offset, {},
                                                [this](const auto& entry) { return bodies_[entry.first].offset; });
    if (found != restraints_.end() && bodies_[found->first].offset == offset) {
      apply_lock(bodies_[found->first], found->second);
    }
  });
  store_results(problem);
  joints_.store_results();
}

void Solver::choose_fraction_bits(const Problem& problem) {
  range_bits_.assign(problem.participants.size(), least_range_bits);
  const auto need = [&](std::size_t body, int bits) {
    int& range = range_bits_[problem.islands.island_of(body)];
    range = std::max(range, std::min(bits, most_range_bits));
  };
  for (std::size_t body = 0; body < problem.participants.size(); ++body) {
    need(body, travel_bits(problem.participants[body]));
  }
  for (std::size_t position = 0; position < problem.contacts.size(); ++position) {
    const Contact& contact = problem.contacts[position];
    const auto [first, second] = problem.links[position];
    const bool first_moves = problem.participants[first].dynamic;
    // The other body is of the same island, or else is the ground and an island of its own.
    const int other_bits = range_bits_[problem.islands.island_of(first_moves ? second : first)];
    need(first_moves ? first : second, std::max({impulse_bits(contact), int{contact.depth_bits}, other_bits}));
  }
  for (std::size_t position = 0; position < problem.joints.links.size(); ++position) {
    const JointLink& link = problem.joints.links[position];
    need(problem.participants[link.first].dynamic ? link.first : link.second,
         JointSolver::range_bits(problem.joints, position));
  }
}

void Solver::load_bodies(const Problem& problem) {
  const std::size_t places = 1 + problem.participants.size() + JointSolver::stand_in_count(problem.joints);
  const std::size_t words = blocks_for(places * body_words) * block_lanes;
  words_.assign(3 * words, 0);
  arrays_ = {.velocities = words_.data(), .previous = &words_[words], .travels = &words_[2 * words], .words = words};
  bodies_.clear();
  restraints_.clear();
  any_rolling_resistance_ = false;
  for (const Participant& participant : problem.participants) {
    const std::size_t position = bodies_.size();
    SolverBody& body = bodies_.emplace_back(participant);
    any_rolling_resistance_ = any_rolling_resistance_ || body.rolling_resistance > 0;
    if (!participant.dynamic || !problem.islands.is_constrained(position)) {
      continue;
    }
    const int bits = body.fraction_bits = usable_bits - range_bits_[problem.islands.island_of(position)];
    body.offset = static_cast<std::int32_t>((position + 1) * body_words);
    if (participant.properties->restrained) {
      restraints_.emplace_back(position, Restraint(*participant.properties, participant.axes));
    }
    std::int32_t* previous = arrays_.previous + body.offset;
    std::int32_t* velocity = arrays_.velocities + body.offset;
    const Vector3& gyration = participant.properties->gyration;
    put_words(previous, participant.velocity, bits);
    put_words(previous + spin_word, each_times(participant.spin, gyration), bits);
    put_words(velocity, participant.velocity_gain, bits - tuning::substep_bits);
    put_words(velocity + spin_word, each_times(participant.spin_gain, gyration), bits - tuning::substep_bits);
    for (std::size_t word = 0; word < body_words; ++word) {
      velocity[word] += previous[word];
    }
  }
}

void Solver::prepare_blocks(const Problem& problem) {
  std::size_t needed = 0;
  for (std::uint8_t colour = 0; colour < Colouring::colour_count; ++colour) {
    needed += blocks_for(colouring_.members(colour).size());
  }
  blocks_.resize(std::max(needed, blocks_.size()));
  runs_.clear();
  bounces_.clear();
  const Softness paired = softness_of(tuning::contact_frequency, tuning::contact_damping_ratio);
  const Softness ground = softness_of(tuning::ground_frequency, tuning::ground_damping_ratio);
  std::span<Block> unused = blocks_;
  for (std::uint8_t colour = 0; colour < Colouring::colour_count; ++colour) {
    auto members = colouring_.members(colour);
    if (members.empty()) {
      continue;
    }
    const bool grounded = Colouring::is_grounded(colour);
    const Batch batch{unused.first(blocks_for(members.size())), grounded, grounded ? ground : paired};
    unused = unused.subspan(batch.blocks.size());
    runs_.push_back({.batch = batch, .crowded = Colouring::is_crowded(colour)});
    for (Block& block : batch.blocks) {
      prepare_block(problem, members.first(std::min(members.size(), block_lanes)), block);
      members = members.subspan(block.lane_count);
    }
  }
}

void Solver::prepare_block(const Problem& problem, std::span<const std::uint32_t> members, Block& block) {
  const std::uint32_t point_count = problem.contacts[members.front()].point_count;
  std::memset(&block, 0, offsetof(Block, points) + point_count * sizeof(PointRow));
  block.point_count = point_count;
  block.resists_twisting = false;
  block.resists_rolling =
      any_rolling_resistance_ && std::ranges::any_of(members, [&](std::uint32_t member) {
        const Link link = problem.links[member];
        return bodies_[link.first].rolling_resistance > 0 || bodies_[link.second].rolling_resistance > 0;
      });
  if (block.resists_rolling) {
    block.rolling_resistance = {};
    block.rolls = {};
  }
  block.lane_count = static_cast<std::uint32_t>(members.size());
  for (std::size_t lane = 0; lane < members.size(); ++lane) {
    block.contacts[lane] = members[lane];
    auto [first, second] = problem.links[members[lane]];
    prepare_lane(problem.contacts[members[lane]], bodies_[first], bodies_[second],
                 std::int64_t{problem.tick_rate} * tuning::substeps, block, lane);
    if (bodies_[first].bouncy || bodies_[second].bouncy) {
      if (!problem.participants[second].dynamic) {
        std::swap(first, second);
      }
      bounces_.watch(block, lane, problem.participants[first], problem.participants[second],
                     bodies_[second].fraction_bits);
    }
  }
}

void Solver::run_substeps(const ContactKernel& kernel) {
  const auto pass = [&](ContactKernel::Solve ContactKernel::* solve) {
    for (const Run& run : runs_) {
      ((run.crowded ? scalar_kernel().contacts : kernel).*solve)(run.batch, arrays_);
    }
    apply_locks();
  };
  pass(&ContactKernel::warm_start);
  for (int substep = 0; substep < tuning::substeps; ++substep) {
    if (substep > 0) {
      kernel.repeat_change(arrays_);
    }
    joints_.push();
    pass(&ContactKernel::push);
    kernel.add_travel(arrays_);
    joints_.turn_and_relax();
    pass(&ContactKernel::relax);
  }
}

/// A lock acts as a contact that has the last word in each pass, so the lanes need know nothing of it.
void Solver::apply_locks() {
  for (const auto& entry : restraints_) {
    apply_lock(bodies_[entry.first], entry.second);
  }
}

void Solver::apply_lock(const SolverBody& body, const Restraint& restraint) const {
  std::int32_t* words = arrays_.velocities + body.offset;
  put_words(words, restraint.velocity(take(words, body.fraction_bits)), body.fraction_bits);
  put_words(words + spin_word, restraint.scaled_spin(take(words + spin_word, body.fraction_bits)), body.fraction_bits);
}

void Solver::store_results(const Problem& problem) {
  results_.resize(problem.contacts.size());
  const Fixed substep = Fixed(1) / (problem.tick_rate * tuning::substeps);
  for (const Run& run : runs_) {
    for (const Block& block : run.batch.blocks) {
      for (std::size_t lane = 0; lane < block.lane_count; ++lane) {
        const std::uint32_t position = block.contacts[lane];
        Contact& contact = problem.contacts[position];
        store_lane(block, lane, bodies_[problem.links[position].first], bodies_[problem.links[position].second],
                   contact);
        std::int32_t gap = block.points[0].gap[lane];
        for (std::size_t index = 1; index < contact.point_count; ++index) {
          gap = std::min(gap, block.points[index].gap[lane]);
        }
        results_[position] = {.load = from_lane(block.load[lane], contact.fraction_bits - tuning::substep_bits),
                              .gap = from_lane(gap, contact.fraction_bits) * substep};
      }
    }
  }
}

Outcome Solver::outcome(const Participant& participant, std::size_t position) const {
  const int bits = bodies_[position].fraction_bits;
  const std::int32_t* velocity = arrays_.velocities + bodies_[position].offset;
  const std::int32_t* travel = arrays_.travels + bodies_[position].offset;
  const Vector3& inverse = participant.properties->inverse_gyration;
  Outcome outcome{.velocity = take(velocity, bits),
                  .spin = each_times(take(velocity + spin_word, bits), inverse),
                  .mean_velocity = take(travel, bits + tuning::substep_bits),
                  .mean_spin = each_times(take(travel + spin_word, bits + tuning::substep_bits), inverse)};
  if (const Holder* holder = joints_.turned(position)) {
    outcome.turned = {rotation_of(*holder, joints_.arrays()),
                      rotate(carrier_of(*holder, joints_.arrays()), outcome.spin)};
  }
  return outcome;
}

}  // namespace pawl
