#include "protocol/seat_inputs.hpp"

#include <utility>

namespace pawl::net {

const TimedIntent* SeatInputs::newest(TickNumber tick) const {
  const TimedIntent* found = nullptr;
  for (const auto& [number, intent] : inbox_.waiting()) {
    if (intent.tick > tick) {
      break;
    }
    found = &intent;
  }
  return found;
}

bool SeatInputs::has_input(TickNumber tick) const {
  const TimedIntent* intent = newest(tick);
  return intent != nullptr && intent->tick == tick;
}

void SeatInputs::pass(TickNumber tick) {
  // An input need not wait for those before it, but commands keep their order.
  if (const TimedIntent* intent = newest(tick); intent != nullptr && (!input_tick_ || intent->tick > *input_tick_)) {
    input_ = intent->intent.input;
    input_tick_ = intent->tick;
    used_at_ = tick;
  }
  while (inbox_.front() != nullptr && inbox_.front()->tick <= tick && commands_.size() < tuning::command_backlog) {
    TimedIntent intent = inbox_.pop();
    for (Bytes& command : intent.intent.commands) {
      commands_.push_back(std::move(command));
    }
  }
}

SeatIntent SeatInputs::close(Seat seat, TickNumber tick) {
  pass(tick);
  SeatIntent closed{.seat = seat, .replaced = input_tick_ != tick};
  if (tick - used_at_ <= repeat_ticks_) {
    closed.intent.input = input_;
  }
  for (; !commands_.empty() && closed.intent.commands.size() < max_commands; commands_.pop_front()) {
    closed.intent.commands.push_back(std::move(commands_.front()));
  }
  return closed;
}

}  // namespace pawl::net
