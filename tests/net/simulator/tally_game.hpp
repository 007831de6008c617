// A game with no bodies, whose state depends on every intent that it was ever given and notices a repeated command.
#pragma once

#include <memory>
#include <vector>

#include "pawl/sim/simulation.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {

class TallyGame final : public Game {
 public:
  /// A sender numbers its commands from 1.
  static Bytes command(std::size_t sender, std::uint32_t number) {
    Bytes bytes;
    put_number(bytes, sender);
    put_number(bytes, number);
    return bytes;
  }

  static const TallyGame& of(const Simulation& simulation) { return static_cast<const TallyGame&>(simulation.game()); }
  static Simulation first_state(std::uint32_t tick_rate) { return {World({.tick_rate = tick_rate}), TallyGame()}; }

  [[nodiscard]] std::uint32_t newest_command(std::size_t sender) const {
    return sender < newest_.size() ? newest_[sender] : 0;
  }
  /// Commands that came again, or after a later one.
  [[nodiscard]] std::uint32_t repeated() const { return repeated_; }
  /// Commands that had not come when a later one did.
  [[nodiscard]] std::uint32_t skipped() const { return skipped_; }

  [[nodiscard]] GameIdentity identity() const override { return {"tally"}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<TallyGame>(*this); }
  void fields(Fields& field) override {
    field("digest", digest_);
    field("newest", newest_);
    field("repeated", repeated_);
    field("skipped", skipped_);
  }

  void join(World& /*world*/, Seat seat) override { mix(static_cast<std::uint8_t>(seat)); }
  void leave(World& /*world*/, Seat seat) override { mix(static_cast<std::uint8_t>(seat)); }
  void step(World& /*world*/, std::span<const SeatIntent> intents) override {
    for (const auto& [seat, intent, replaced] : intents) {
      mix(intent.input.empty() ? 0 : intent.input.front());
      for (const Bytes& command : intent.commands) {
        apply(command);
      }
    }
  }

  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override {
    struct Idler final : Bot {
      Intent play(const Simulation& /*simulation*/) override { return {.input = {1}}; }
    };
    return std::make_unique<Idler>();
  }

 private:
  void mix(std::uint64_t value) { digest_ = Random(digest_ + value).next(); }

  void apply(ByteView command) {
    Reader in(command);
    const std::size_t sender = in.number(std::size_t{1000});
    const std::uint32_t number = in.number(~std::uint32_t{0});
    newest_.resize(std::max(newest_.size(), sender + 1));
    std::uint32_t& newest = newest_[sender];
    repeated_ += number <= newest ? 1 : 0;
    skipped_ += number > newest ? number - newest - 1 : 0;
    newest = std::max(newest, number);
    mix(number);
  }

  std::uint64_t digest_ = 0;
  std::vector<std::uint32_t> newest_;
  std::uint32_t repeated_ = 0;
  std::uint32_t skipped_ = 0;
};

}  // namespace pawl::net
