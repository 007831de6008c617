// An initial value problem, read from the command line.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/integrator.hpp"
#include "sim/src/expressions/expression.hpp"

namespace pawl::ode {

using Values = std::vector<Fixed>;

/// In the order of Integrator.
inline constexpr std::array<std::string_view, 5> method_names{"euler", "midpoint", "symplectic", "verlet", "rk4"};

/// The command line's. Times and values are expressions.
struct Options {
  std::vector<std::string> equations{};
  std::vector<std::string> init{};
  std::vector<std::string> exact{};
  std::string from = "0";
  std::string until{};
  std::optional<std::string> dt{};
  std::string method = "rk4";
  std::uint64_t every = 1;
  bool csv = false;
  bool convergence = false;
  std::uint32_t halvings = 5;
  std::string plot{};
};

/// An expression that says where it stands when it fails. Both throw InputError.
class Formula {
 public:
  /// The expression is what follows `start` in the text. `option` is empty for an equation.
  Formula(std::string_view option, std::string_view text, std::size_t start, std::span<const std::string> variables);

  [[nodiscard]] Fixed evaluate(std::span<const Fixed> values = {}) const;

 private:
  [[nodiscard]] Expression compiled(std::string_view text, std::span<const std::string> variables) const;
  [[noreturn]] void refuse(const ExpressionError& error) const;

  std::string label_;
  std::size_t start_;
  Expression expression_;
};

struct Problem {
  /// As typed.
  std::vector<std::string> equations{};
  std::vector<std::string> names{};
  /// Of the variables and then t.
  std::vector<Formula> rates{};
  Values initial{};
  /// Of t alone: one for each variable, or none.
  std::vector<Formula> exact{};
  Integrator method = Integrator::rk4;
  /// The variables as the integrator takes them: positions first, if it tells them from velocities.
  std::vector<std::size_t> order{};
  Fixed from{};
  Fixed until{};
  TimeStep step{0};
  /// A measure of the work in one step: the characters of the equations.
  std::uint64_t size = 0;

  [[nodiscard]] std::string_view method_name() const { return method_names[static_cast<std::size_t>(method)]; }
  [[nodiscard]] bool has_velocities() const { return method == Integrator::symplectic || method == Integrator::verlet; }
};

/// Throws InputError.
Problem read_problem(const Options& options);

/// With no trailing zeros.
std::string brief(Fixed value);
/// "x, y".
std::string listed(std::span<const std::string> names);

}  // namespace pawl::ode
