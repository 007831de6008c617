#pragma once

#include <span>
#include <vector>

#include "expressions/precise.hpp"

namespace pawl::mechanisms {

/// A symmetric positive definite matrix. Each row is kept from its first entry that is not zero to the diagonal, which
/// is all that Cholesky's factor can fill.
class Envelope {
 public:
  Envelope() = default;
  /// Takes each row's first column.
  explicit Envelope(std::vector<std::uint32_t> firsts);

  /// Roughly the multiplications in one solution.
  [[nodiscard]] std::int64_t cost() const { return cost_; }
  /// Makes every entry zero.
  void clear() { entries_.assign(size_, 0); }
  Precise& at(std::uint32_t row, std::uint32_t column) { return entries_[starts_[row] + column - firsts_[row]]; }

  /// Replaces the right-hand side with the solution, and the matrix with its factor. No pivot falls below the least.
  void solve(std::span<Precise> vector, Precise least_pivot);

 private:
  void factor(Precise least_pivot);

  std::vector<std::uint32_t> firsts_;
  std::vector<std::size_t> starts_;
  std::vector<Precise> entries_;
  std::size_t size_ = 0;
  std::int64_t cost_ = 0;
};

}  // namespace pawl::mechanisms
