#include "app/match_loop.hpp"

#include <fmt/core.h>

#include "app/files.hpp"
#include "app/interrupt.hpp"
#include "pawl/sim/mechanism.hpp"

namespace pawl::app {
namespace {

std::optional<std::uint64_t> slot_of(std::optional<Seat> seat) {
  return seat ? std::optional(static_cast<std::uint64_t>(*seat)) : std::nullopt;
}

std::string waiting_line(const Match::Waiting& event) {
  return fmt::format("Waiting for {} more player{}", event.missing_players, event.missing_players == 1 ? "" : "s");
}

void show(GameScreen& screen, const Match::Event& event) {
  if (const auto* joined = std::get_if<Match::Joined>(&event); joined != nullptr && joined->seat) {
    screen.follow(*joined->seat);
  } else if (const auto* waiting = std::get_if<Match::Waiting>(&event)) {
    screen.set_status(waiting_line(*waiting));
  } else if (std::holds_alternative<Match::Started>(event)) {
    screen.set_status({});
  }
}

IntentSource player_of(const PeerOptions& options, GameScreen* screen) {
  if (options.bot) {
    return bot_intents(options.seed);
  }
  if (screen == nullptr) {
    return {};
  }
  return [screen](const Simulation& confirmed, Seat) { return confirmed.game().control(screen->read_controls()); };
}

}  // namespace

PeerDef define_peer(const Context& context, const PeerOptions& options) {
  const std::string name = options.name.value_or(options.bot ? "bot" : "player");
  if (name.size() > max_name_bytes) {
    throw InputError(fmt::format("--name has {} bytes, and at most {} are allowed", name.size(), max_name_bytes));
  }
  return {.name = name,
          .spectate = options.spectate,
          .record = options.record,
          .corrupt_at = options.corrupt_at,
          .execution = context.execution};
}

std::unique_ptr<GameScreen> open_screen_for(const Context& context, const PeerOptions& options) {
  try {
    return options.headless ? nullptr : open_game_screen(context.app, !options.bot && !options.spectate);
  } catch (const Error& error) {
    throw InputError(fmt::format("{} (--headless needs no window)", error.what()));
  }
}

void take_part(Match& match, const PeerOptions& options, GameScreen* screen,
               const std::function<void(const Match::Event&)>& listener,
               const std::function<void(const Simulation&)>& watcher) {
  const Interrupt interrupt;
  const IntentSource player = player_of(options, screen);
  if (screen != nullptr) {
    screen->set_status("Connecting");
  }
  bool leaving = false;
  while (!match.done()) {
    if (!leaving && (interrupt.requested() || (screen != nullptr && !screen->poll()))) {
      leaving = true;
      match.leave();
    }
    for (const Match::Event& event : match.poll(player)) {
      listener(event);
      if (screen != nullptr) {
        show(*screen, event);
      }
    }
    if (watcher && match.simulation() != nullptr) {
      watcher(*match.simulation());
    }
    if (const auto view = screen == nullptr || leaving ? std::nullopt : match.view()) {
      screen->draw(*view->previous, *view->current, view->fraction);
    } else if (screen != nullptr && !leaving) {
      screen->draw({}, {}, 0);
    } else if (!match.done()) {
      match.wait();
    }
  }
}

void Commentary::operator()(const Match::Event& event) {
  std::visit([this](const auto& each) { this->tell(each); }, event);
}

void Commentary::operator()(const Simulation& confirmed) {
  if (const auto failure = mechanism_stopped_ ? std::nullopt : mechanism_failure(confirmed.world())) {
    mechanism_stopped_ = true;
    status_ = Status::bad_input;
    context_.report.warn(*failure + "; the mechanism stops, and the match goes on");
  }
}

void Commentary::tell(const Match::Listening& event) const {
  context_.report.say(JsonEvent("listening").count("port", event.port),
                      fmt::format("Listening on UDP port {}", event.port));
}

void Commentary::tell(const Match::Joined& event) const {
  const auto slot = slot_of(event.seat);
  context_.report.say(JsonEvent("joined").count("slot", slot).count("tick", event.tick),
                      slot ? fmt::format("Joined in seat {}", *slot) : "Joined as a spectator");
}

void Commentary::tell(const Match::Waiting& event) const {
  context_.report.say(JsonEvent("waiting").count("players", event.missing_players), waiting_line(event));
}

void Commentary::tell(const Match::Started& event) const {
  context_.report.say(JsonEvent("started").count("tick", event.tick), fmt::format("Started at tick {}", event.tick));
}

void Commentary::tell(const Match::SeatChanged& event) const {
  const bool joined = event.change.kind == SeatChange::Kind::joined;
  context_.report.say(JsonEvent(joined ? "player_joined" : "player_left")
                          .count("tick", event.tick)
                          .count("slot", slot_of(event.change.seat))
                          .text("name", event.change.name),
                      fmt::format("Tick {}: '{}' {}", event.tick, event.change.name, joined ? "joined" : "left"));
}

void Commentary::tell(const Match::Dropped& event) const {
  context_.report.warn(fmt::format("dropped '{}': {}", event.name, event.cause));
}

void Commentary::tell(const Match::Desync& event) const {
  if (!finished_) {
    context_.report.say(
        JsonEvent("desync").count("tick", event.tick).count("slot", slot_of(event.seat)).text("name", event.name));
  }
  context_.report.warn(fmt::format("desync: '{}' differs from the host at tick {}", event.name, event.tick));
}

void Commentary::tell(const Match::Finished& event) {
  using Reason = Match::Finished::Reason;
  finished_ = true;
  const char* how =
      event.reason == Reason::last_tick ? "Finished" : (event.reason == Reason::left ? "Left" : "The host stopped");
  context_.report.say(finished_event(event.tick, event.hash),
                      fmt::format("{} at {}", how, describe_state(event.tick, event.hash)));
}

void Commentary::tell(const Match::RecordingSetAside& event) const { warn_of_set_aside(context_, event.path); }

void Commentary::tell(const Match::RecordingFailed& event) {
  status_ = Status::bad_input;
  context_.report.warn(event.message + "; the match goes on unrecorded");
}

}  // namespace pawl::app
