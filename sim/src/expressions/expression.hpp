// Arithmetic that a user types. docs/mechanisms.md lists the operators and functions.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "pawl/sim/error.hpp"
#include "pawl/sim/fixed.hpp"

namespace pawl {

/// The message is the cause alone, and is safe to print.
class ExpressionError : public InputError {
 public:
  ExpressionError(std::uint32_t column, const std::string& cause) : InputError(cause), column_(column) {}

  /// Of the word or operator at fault, in characters from 1.
  [[nodiscard]] std::uint32_t column() const { return column_; }

 private:
  std::uint32_t column_;
};

/// A scalar expression, such as `-k*x + sin(2*pi*t)`, with angles in radians. Copies are cheap.
class Expression {
 public:
  /// A variable hides the constant `pi` or `e` of the same name. Throws ExpressionError.
  explicit Expression(std::string_view text, std::span<const std::string> variables = {});

  /// Takes one value for each variable. It works in Q64.64 and rounds once. Nothing saturates: an overflow, a division
  /// by zero or an argument outside a function's domain throws ExpressionError.
  [[nodiscard]] Fixed evaluate(std::span<const Fixed> values = {}) const;

  /// Whether an expression could use this as a variable: a letter or `_`, then letters, digits and `_`.
  static bool is_name(std::string_view text);

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace pawl
