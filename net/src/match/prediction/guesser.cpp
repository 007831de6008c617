#include "match/prediction/guesser.hpp"

#include <algorithm>
#include <iterator>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {
namespace {

const SeatIntent* find_seat(const Tick& tick, Seat seat) {
  const auto found = std::ranges::lower_bound(tick.intents, seat, {}, &SeatIntent::seat);
  return found != tick.intents.end() && found->seat == seat ? &*found : nullptr;
}

std::size_t count_commands(const std::deque<Tick>& ticks, Seat seat) {
  std::size_t count = 0;
  for (const Tick& tick : ticks) {
    const SeatIntent* given = find_seat(tick, seat);
    count += given != nullptr ? given->intent.commands.size() : 0;
  }
  return count;
}

}  // namespace

void Guesser::intend(TickNumber tick, Seat seat, const Intent& intent) {
  Pending& pending = seats_[seat];
  if (pending.inputs.size() + pending.commands.size() >= tuning::most_pending_intents) {
    return;
  }
  pending.inputs[tick] = intent.input;
  for (const Bytes& command : intent.commands) {
    pending.commands.push_back({tick, command});
  }
  pending.newest = tick;
  reach_ = tick + 1;
}

void Guesser::confirm(TickNumber number, const Tick& tick, TickRate rate) {
  last_ = tick;
  const TickNumber memory = rate.ticks_in(tuning::command_memory);
  for (auto& [seat, pending] : seats_) {
    pending.inputs.erase(pending.inputs.begin(), pending.inputs.upper_bound(number));
    std::deque<Command>& commands = pending.commands;
    if (const SeatIntent* given = find_seat(tick, seat)) {
      for (const Bytes& applied : given->intent.commands) {
        // Commands keep their order, so any before this one were lost.
        const auto found = std::ranges::find(commands, applied, &Command::bytes);
        if (found != commands.end() && found->tick <= number) {
          commands.erase(commands.begin(), std::next(found));
        }
      }
    }
    while (!commands.empty() && commands.front().tick + memory <= number) {
      commands.pop_front();
    }
  }
  std::erase_if(seats_, [&](const auto& entry) { return entry.second.newest + memory <= number; });
}

void Guesser::skip_to(TickNumber number) {
  for (auto& [seat, pending] : seats_) {
    pending.inputs.erase(pending.inputs.begin(), pending.inputs.lower_bound(number));
    std::erase_if(pending.commands, [&](const Command& command) { return command.tick < number; });
  }
}

Tick Guesser::guess(const Simulation& confirmed, const std::deque<Tick>& earlier) const {
  const TickNumber number = confirmed.tick() + earlier.size();
  const Tick& before = earlier.empty() ? last_ : earlier.back();
  Tick tick{.paused = before.paused};
  for (const Occupant& occupant : confirmed.occupants()) {
    const SeatIntent* repeated = find_seat(before, occupant.seat);
    const auto local = seats_.find(occupant.seat);
    if (repeated == nullptr && (local == seats_.end() || tick.paused)) {
      continue;
    }
    SeatIntent& guessed = tick.intents.emplace_back(repeated != nullptr ? *repeated : SeatIntent{occupant.seat});
    guessed.intent.commands.clear();
    if (local == seats_.end() || tick.paused) {
      continue;
    }
    const Pending& pending = local->second;
    const auto input = pending.inputs.find(number);
    guessed.replaced = input == pending.inputs.end();
    if (!guessed.replaced) {
      guessed.intent.input = input->second;
    }
    const std::size_t first = count_commands(earlier, occupant.seat);
    const std::size_t end = std::min(pending.commands.size(), first + max_commands);
    for (std::size_t index = first; index < end && pending.commands[index].tick <= number; ++index) {
      guessed.intent.commands.push_back(pending.commands[index].bytes);
    }
  }
  return tick;
}

}  // namespace pawl::net
