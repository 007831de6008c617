#include "mechanisms/envelope.hpp"

#include <algorithm>
#include <utility>

namespace pawl::mechanisms {

Envelope::Envelope(std::vector<std::uint32_t> firsts) : firsts_(std::move(firsts)), starts_(firsts_.size()) {
  constexpr int division_cost = 6;
  for (std::uint32_t row = 0; row < firsts_.size(); ++row) {
    starts_[row] = size_;
    size_ += row - firsts_[row] + 1;
    for (std::uint32_t column = firsts_[row]; column <= row; ++column) {
      cost_ += column - std::max(firsts_[row], firsts_[column]) + division_cost;
    }
  }
}

void Envelope::factor(Precise least_pivot) {
  for (std::uint32_t row = 0; row < firsts_.size(); ++row) {
    for (std::uint32_t column = firsts_[row]; column <= row; ++column) {
      Precise rest = at(row, column);
      for (std::uint32_t inner = std::max(firsts_[row], firsts_[column]); inner < column; ++inner) {
        if (const Precise own = at(row, inner), other = at(column, inner); own != 0 && other != 0) {
          rest -= own * other;
        }
      }
      at(row, column) = column == row ? sqrt(std::max(rest, least_pivot)) : rest / at(column, column);
    }
  }
}

void Envelope::solve(std::span<Precise> vector, Precise least_pivot) {
  factor(least_pivot);
  const auto rows = static_cast<std::uint32_t>(firsts_.size());
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = firsts_[row]; column < row; ++column) {
      vector[row] -= at(row, column) * vector[column];
    }
    vector[row] = vector[row] / at(row, row);
  }
  for (std::uint32_t row = rows; row-- > 0;) {
    vector[row] = vector[row] / at(row, row);
    for (std::uint32_t column = firsts_[row]; column < row; ++column) {
      vector[column] -= at(row, column) * vector[row];
    }
  }
}

}  // namespace pawl::mechanisms
