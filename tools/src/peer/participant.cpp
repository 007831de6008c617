#include "peer/participant.hpp"

#include "app/interrupt.hpp"
#include "peer/briefing.hpp"
#include "peer/commentary.hpp"
#include "peer/monitor.hpp"
#include "peer/orders.hpp"

namespace pawl::app {
namespace {

class Loop {
 public:
  Loop(const Context& context, Match& match, const Participant& participant)
      : match_(match),
        you_(participant),
        screen_(participant.screen),
        journal_(context.report, participant.quiet),
        commentary_(journal_, {context.app.name, usable_addresses(you_.options.bind), you_.has_password}),
        monitor_(journal_),
        orders_(match, you_.playlist, journal_),
        briefing_(usable_addresses(you_.options.bind)),
        bots_(bot_intents(you_.options.seed)) {}

  Status run() {
    if (you_.console != nullptr && you_.console->interactive()) {
      journal_.add("Type `help` for commands.");
    }
    while (!match_.done()) {
      if (!leaving_) {
        if (you_.abandon && you_.abandon()) {
          break;
        }
        listen();
      }
      poll();
      if (screen_ != nullptr && !leaving_) {
        draw();
      } else if (!match_.done()) {
        match_.wait();
      }
    }
    return commentary_.status();
  }

 private:
  void listen() {
    const bool open = screen_ == nullptr || screen_->poll();
    if (screen_ != nullptr) {
      for (const std::string& order : screen_->take_orders()) {
        orders_.obey(order);
      }
    }
    if (const auto line = you_.console != nullptr ? you_.console->take_line() : std::nullopt) {
      orders_.obey(*line);
    }
    if (!open || interrupt_.requested() || orders_.quitting()) {
      leaving_ = true;
      match_.leave();
    }
  }

  /// A window has one set of controls, so bots play the guests.
  Intent intent_of(const Simulation& confirmed, Seat seat) {
    if (you_.options.bot || (own_seat_ && seat != *own_seat_)) {
      return bots_(confirmed, seat);
    }
    return screen_ != nullptr && own_seat_ ? confirmed.game().control(screen_->read_controls()) : Intent{};
  }

  void poll() {
    const auto player = [this](const Simulation& confirmed, Seat seat) { return intent_of(confirmed, seat); };
    for (const Match::Event& event : match_.poll(player)) {
      if (you_.listener) {
        you_.listener(event);
      }
      commentary_.tell(event);
      briefing_.note(event);
      you_.playlist.note(match_, event);
    }
    if (const std::vector<Seat> seats = match_.seats(); !seats.empty() && seats.front() != own_seat_) {
      own_seat_ = seats.front();
      if (screen_ != nullptr) {
        screen_->follow(*own_seat_);
      }
    }
    if (const Simulation* confirmed = match_.simulation()) {
      commentary_.inspect(*confirmed);
    }
    if (!leaving_) {
      monitor_.look(match_);
      you_.playlist.steer(match_);
    }
  }

  void draw() {
    screen_->inform(briefing_.standing(match_));
    for (const std::string& line : journal_.take_notices()) {
      screen_->add_notice(line);
    }
    const Simulation* predicted = screen_->inspects() ? match_.predicted() : nullptr;
    if (const std::optional<Match::View> view = match_.view()) {
      screen_->draw(*view->previous, *view->current, view->fraction,
                    predicted != nullptr ? &predicted->world() : nullptr);
    } else {
      screen_->draw({}, {}, 0, nullptr);
    }
  }

  Match& match_;
  const Participant& you_;
  GameScreen* screen_;
  Interrupt interrupt_;
  Journal journal_;
  Commentary commentary_;
  Monitor monitor_;
  Orders orders_;
  Briefing briefing_;
  IntentSource bots_;
  std::optional<Seat> own_seat_;
  bool leaving_ = false;
};

}  // namespace

Status take_part(const Context& context, Match& match, const Participant& participant) {
  return Loop(context, match, participant).run();
}

}  // namespace pawl::app
