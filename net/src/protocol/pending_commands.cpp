#include "protocol/pending_commands.hpp"

#include <algorithm>
#include <utility>

#include "protocol/tuning.hpp"

namespace pawl::net {

std::vector<Bytes> PendingCommands::exchange(Seat seat, TickNumber tick, std::vector<Bytes> commands) {
  std::deque<Command>& queue = seats_[seat];
  for (Bytes& bytes : commands) {
    queue.push_back({tick, std::move(bytes)});
  }
  while (queue.size() > tuning::command_backlog) {
    queue.pop_front();
  }
  std::vector<Bytes> sending;
  for (Command& command : queue) {
    if (!proof_ && !command.sent && sending.size() < max_commands) {
      command.tick = tick;
      command.sent = true;
      sending.push_back(command.bytes);
    }
  }
  return sending;
}

void PendingCommands::observe(TickNumber number, const Tick& tick) {
  for (const SeatIntent& intent : tick.intents) {
    for (const Bytes& applied : intent.intent.commands) {
      const auto seat = seats_.find(intent.seat);
      if (seat == seats_.end()) {
        break;
      }
      // Commands keep their order, so those before it will never come.
      std::deque<Command>& queue = seat->second;
      const auto match = std::find_if(queue.begin(), queue.end(), [&](const Command& command) {
        return command.sent && command.tick <= number && command.bytes == applied;
      });
      queue.erase(queue.begin(), match == queue.end() ? queue.begin() : match + 1);
    }
  }
  resend_if_proved(number + 1);
}

void PendingCommands::resume(TickNumber log_end, TickNumber proof, TickNumber oldest) {
  proof_ = proof;
  oldest_ = oldest;
  resend_if_proved(log_end);
}

void PendingCommands::resend_if_proved(TickNumber log_end) {
  if (!proof_ || log_end < *proof_) {
    return;
  }
  proof_.reset();
  for (auto& [seat, queue] : seats_) {
    std::erase_if(queue, [&](const Command& command) { return command.tick < oldest_; });
    for (Command& command : queue) {
      command.sent = false;
    }
  }
}

void PendingCommands::forget_sent() {
  proof_.reset();
  for (auto& [seat, queue] : seats_) {
    std::erase_if(queue, [](const Command& command) { return command.sent; });
  }
}

}  // namespace pawl::net
