#include "app/bot_client.hpp"

#include <utility>

namespace pawl::app {

BotClient::BotClient(const Context& context, const net::Address& host, std::string name, std::uint64_t seed)
    : name_(std::move(name)),
      match_(Match::join(net::open_enet({host.host, 0}), host, context.game,
                         {.name = name_, .execution = context.execution})),
      ending_(std::async(std::launch::async, [this, seed] { return play(seed); })) {}

Match::Finished BotClient::play(std::uint64_t seed) {
  const IntentSource bot = bot_intents(seed);
  Match::Finished ending;
  while (!match_.done() && !abandoned_) {
    match_.wait();
    for (const Match::Event& event : match_.poll(bot)) {
      if (const auto* finished = std::get_if<Match::Finished>(&event)) {
        ending = *finished;
      }
    }
  }
  return ending;
}

}  // namespace pawl::app
