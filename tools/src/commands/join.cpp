#include <fmt/core.h>

#include <chrono>

#include "commands/commands.hpp"
#include "peer/participant.hpp"
#include "peer/peer_tuning.hpp"
#include "peer/setup.hpp"

namespace pawl::app {
namespace {

struct JoinOptions {
  std::string address{};
  PeerOptions peer{};
};

class Joiner {
 public:
  Joiner(const Context& context, const JoinOptions& options)
      : context_(context),
        options_(options.peer),
        typed_(net::parse_address(options.address)),
        peer_(define_peer(context, options_)) {
    peer_.password = find_password(options_);
    screen_ = open_screen_for(context, options_);
    key_ = take_stored_key(context, options_, to_string(typed_), peer_);
  }

  Status run() {
    const std::optional<net::Address> successor = key_ ? key_->successor_of(typed_) : std::nullopt;
    const std::optional<Status> status = successor ? try_successor(*successor) : std::nullopt;
    if (status) {
      return *status;
    }
    context_.report.say("Joining " + to_string(typed_));
    return join(typed_, {});
  }

 private:
  /// None if it does not admit this peer: that match may be long over, and another be open at the typed address.
  std::optional<Status> try_successor(const net::Address& successor) {
    using Clock = std::chrono::steady_clock;
    context_.report.say(fmt::format("Joining {}, which took over from {}", to_string(successor), to_string(typed_)));
    std::optional<Clock::time_point> deadline;
    bool silent = false;
    try {
      const Status status = join(successor, [&] {
        deadline = deadline.value_or(Clock::now() + tuning::successor_patience);
        silent = !admitted_ && Clock::now() > *deadline;
        return silent;
      });
      if (!silent) {
        return status;
      }
      context_.report.warn(fmt::format("{}, which had taken over the match, does not answer", to_string(successor)));
    } catch (const NetworkError& error) {
      if (admitted_) {
        throw;
      }
      context_.report.warn(error.what());
    }
    return std::nullopt;
  }

  Status join(const net::Address& host, const std::function<bool()>& abandon) {
    Match match = Match::join(net::open_enet({options_.bind, 0}), host, context_.game, peer_);
    Playlist playlist(context_);
    const Status status = take_part(context_, match,
                                    {.options = options_,
                                     .playlist = playlist,
                                     .screen = screen_.get(),
                                     .console = &console_,
                                     .has_password = !peer_.password.empty(),
                                     .listener = [&](const Match::Event& event) { note(event, host); },
                                     .abandon = abandon});
    // After a lost link, which throws, or an attempt that was called off, a seat may still wait for this key.
    if (key_ && match.simulation() != nullptr) {
      key_->release();
    }
    return status;
  }

  void note(const Match::Event& event, const net::Address& dialled) {
    const bool joined = std::holds_alternative<Match::Joined>(event);
    admitted_ = admitted_ || joined;
    if (!key_) {
      return;
    }
    const auto* change = std::get_if<Match::HostChanged>(&event);
    if (change != nullptr && !change->local) {
      key_->remember_successor(typed_, change->address);
    } else if (change != nullptr || (joined && to_string(dialled) == to_string(typed_))) {
      key_->forget_successor();
    }
  }

  Console console_;
  const Context& context_;
  const PeerOptions& options_;
  net::Address typed_;
  PeerDef peer_;
  std::unique_ptr<GameScreen> screen_;
  std::optional<StoredKey> key_;
  bool admitted_ = false;
};

Status execute(const Context& context, const JoinOptions& options) { return Joiner(context, options).run(); }

}  // namespace

void add_join_command(CommandLine& line) {
  Command command = line.add("join", "Join a match", {"192.168.1.20 --name blue", "localhost:4000 --headless --bot"});
  auto& options = command.executes<JoinOptions>(execute);
  command.path("HOST:PORT", "", options.address, "The host's name or address; the port may be left out").required();
  add_peer(command, options.peer);
  command.simulates();
}

}  // namespace pawl::app
