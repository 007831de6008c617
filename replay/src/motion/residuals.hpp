// Small signed numbers in a fraction of a byte each: a binary arithmetic coder without carries, after Matt Mahoney's
// fpaq0. General compression cannot see that a pose's residual follows from the two before it, which halves its cost.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/bytes.hpp"

namespace pawl::replay {

inline constexpr std::size_t residual_contexts = std::size_t{4} * 11 * 7;

/// Of one binary decision, learnt as it goes.
struct Chance {
  /// Of a yes, in 65536ths.
  std::uint16_t yes = 1 << 15;
  std::uint8_t seen = 0;

  void learn(bool answer);
};

/// The decisions that spell out a number, in one context.
struct ResidualModel {
  static constexpr std::size_t rungs = 10;

  Chance nonzero{};
  Chance negative{};
  /// For each sign: whether the magnitude lies beyond each rung of a ladder.
  std::array<std::array<Chance, rungs>, 2> beyond{};
};

/// The part of the code space that the decisions so far leave.
struct CodeRange {
  std::uint32_t low = 0;
  std::uint32_t high = UINT32_MAX;

  /// The last code that means yes.
  [[nodiscard]] std::uint32_t split(Chance chance) const;
  void narrow(std::uint32_t last_yes, bool answer);
  [[nodiscard]] bool byte_is_settled() const { return (low ^ high) >> 24 == 0; }
  void drop_byte();
};

class ResidualWriter {
 public:
  /// Its magnitude must be under 2^62.
  void write(std::size_t context, std::int64_t value);
  [[nodiscard]] std::size_t pending_bytes() const { return bytes_.size(); }
  /// Ends a run of numbers. What has been learnt carries on to the next.
  Bytes take();

 private:
  bool decide(Chance& chance, bool answer);

  std::vector<ResidualModel> models_ = std::vector<ResidualModel>(residual_contexts);
  CodeRange range_;
  Bytes bytes_;
};

class ResidualReader {
 public:
  /// The bytes must outlive their use. Any bytes decode, and zeros follow them.
  void start(ByteView bytes);
  /// Throws Malformed.
  std::int64_t read(std::size_t context);

 private:
  bool decide(Chance& chance);
  void take_byte();

  std::vector<ResidualModel> models_ = std::vector<ResidualModel>(residual_contexts);
  CodeRange range_;
  std::uint32_t code_ = 0;
  ByteView rest_;
};

}  // namespace pawl::replay
