#include "motion/residuals.hpp"

#include <algorithm>
#include <utility>

namespace pawl::replay {
namespace {

/// A chance is the mean of the answers so far, and later of about this many.
constexpr int chance_memory = 60;
/// Rungs 0 to 3 are the magnitudes 1 to 4. Those above hold 2, 4, 8 and so on.
constexpr std::size_t single_rungs = 3;
constexpr std::size_t highest_rung = single_rungs + 61;

int bits_of_rung(std::size_t rung) { return static_cast<int>(std::max(rung, single_rungs) - single_rungs); }

Chance& chance_beyond(ResidualModel& model, bool negative, std::size_t rung) {
  return model.beyond[negative ? 1 : 0][std::min(rung, ResidualModel::rungs - 1)];
}

}  // namespace

void Chance::learn(bool answer) {
  yes = static_cast<std::uint16_t>(yes + ((answer ? UINT16_MAX : 0) - yes) / (seen + 2));
  seen = static_cast<std::uint8_t>(std::min(seen + 1, chance_memory));
}

std::uint32_t CodeRange::split(Chance chance) const {
  return low + static_cast<std::uint32_t>(std::uint64_t{high - low} * chance.yes >> 16);
}

void CodeRange::narrow(std::uint32_t last_yes, bool answer) {
  high = answer ? last_yes : high;
  low = answer ? low : last_yes + 1;
}

void CodeRange::drop_byte() {
  low <<= 8;
  high = high << 8 | 0xff;
}

void ResidualWriter::write(std::size_t context, std::int64_t value) {
  ResidualModel& model = models_[context];
  if (!decide(model.nonzero, value != 0)) {
    return;
  }
  const bool negative = decide(model.negative, value < 0);
  auto rest = static_cast<std::uint64_t>(negative ? -value : value) - 1;
  std::size_t rung = 0;
  for (; decide(chance_beyond(model, negative, rung), rest >> bits_of_rung(rung) != 0); ++rung) {
    rest -= std::uint64_t{1} << bits_of_rung(rung);
  }
  for (int bit = 0; bit < bits_of_rung(rung); ++bit) {
    Chance even;
    decide(even, (rest >> bit & 1) != 0);
  }
}

Bytes ResidualWriter::take() {
  // With zeros after it, this byte is a code in the range.
  if (const std::uint32_t low = std::exchange(range_, {}).low; low != 0) {
    bytes_.push_back(static_cast<std::uint8_t>((low >> 24) + 1));
  }
  return std::exchange(bytes_, {});
}

bool ResidualWriter::decide(Chance& chance, bool answer) {
  range_.narrow(range_.split(chance), answer);
  chance.learn(answer);
  for (; range_.byte_is_settled(); range_.drop_byte()) {
    bytes_.push_back(static_cast<std::uint8_t>(range_.low >> 24));
  }
  return answer;
}

void ResidualReader::start(ByteView bytes) {
  rest_ = bytes;
  range_ = {};
  for (std::size_t byte = 0; byte < sizeof(code_); ++byte) {
    take_byte();
  }
}

std::int64_t ResidualReader::read(std::size_t context) {
  ResidualModel& model = models_[context];
  if (!decide(model.nonzero)) {
    return 0;
  }
  const bool negative = decide(model.negative);
  std::int64_t magnitude = 1;
  std::size_t rung = 0;
  for (; decide(chance_beyond(model, negative, rung)); ++rung) {
    if (rung == highest_rung) {
      throw Malformed("a pose's residual is too large");
    }
    magnitude += std::int64_t{1} << bits_of_rung(rung);
  }
  for (int bit = 0; bit < bits_of_rung(rung); ++bit) {
    Chance even;
    magnitude += decide(even) ? std::int64_t{1} << bit : 0;
  }
  return negative ? -magnitude : magnitude;
}

bool ResidualReader::decide(Chance& chance) {
  const std::uint32_t last_yes = range_.split(chance);
  const bool answer = code_ <= last_yes;
  range_.narrow(last_yes, answer);
  chance.learn(answer);
  for (; range_.byte_is_settled(); range_.drop_byte()) {
    take_byte();
  }
  return answer;
}

void ResidualReader::take_byte() {
  code_ = code_ << 8 | (rest_.empty() ? 0U : rest_.front());
  rest_ = rest_.subspan(rest_.empty() ? 0 : 1);
}

}  // namespace pawl::replay
