#include "ode/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "ode/ode_tuning.hpp"
#include "text/trim.hpp"

namespace pawl::ode {
namespace {

using app::trimmed;

std::string quotation(std::string_view text) {
  return text.size() > longest_quote ? fmt::format("\"{}...\"", text.substr(0, longest_quote))
                                     : fmt::format("\"{}\"", text);
}

/// At commas and semicolons, except between a function's arguments.
std::vector<std::string_view> parts_of(const std::vector<std::string>& texts) {
  std::vector<std::string_view> parts;
  for (const std::string_view text : texts) {
    int depth = 0;
    for (std::size_t start = 0, place = 0; place <= text.size(); ++place) {
      const char letter = place < text.size() ? text[place] : ';';
      depth += letter == '(' ? 1 : (letter == ')' ? -1 : 0);
      if (letter == ';' || (letter == ',' && depth <= 0)) {
        parts.push_back(trimmed(text.substr(start, place - start)));
        start = place + 1;
      }
    }
  }
  std::erase(parts, "");
  return parts;
}

std::size_t place_of(std::span<const std::string> names, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

std::string variable_of(std::string_view equation, std::span<const std::string> earlier) {
  const std::size_t equals = equation.find('=');
  const std::string_view left = trimmed(equation.substr(0, equals));
  const std::string_view name = trimmed(left.substr(0, left.find('\'')));
  const auto refuse = [&](const std::string& cause) { throw InputError(quotation(equation) + ": " + cause); };
  if (equals == std::string_view::npos || !left.ends_with('\'') || !Expression::is_name(name)) {
    refuse("an equation is a name, an apostrophe, = and its rate, as in \"y' = -y\"");
  }
  if (left.find('\'') + 1 != left.size()) {
    refuse(fmt::format("only first derivatives can be given; write \"{}' = v\" and \"v' = ...\"", name));
  }
  if (name == "t") {
    refuse("t is the time, and takes no equation");
  }
  if (place_of(earlier, name) < earlier.size()) {
    refuse(fmt::format("{} has an equation already", name));
  }
  return std::string(name);
}

/// One for each variable, from NAME=EXPRESSION or from bare expressions in the order of the equations.
std::vector<Formula> formulas_of(std::string_view option, const std::vector<std::string>& texts,
                                 std::span<const std::string> names, std::span<const std::string> variables) {
  std::vector<std::optional<Formula>> given(names.size());
  std::size_t count = 0;
  for (const std::string_view part : parts_of(texts)) {
    const std::size_t equals = part.find('=');
    const bool named = equals != std::string_view::npos;
    const std::size_t place = named ? place_of(names, trimmed(part.substr(0, equals))) : count;
    if (place >= names.size()) {
      throw InputError(
          fmt::format("{} {} is for no variable. The variables are: {}", option, quotation(part), listed(names)));
    }
    if (given[place]) {
      throw InputError(fmt::format("{} gives {} twice", option, names[place]));
    }
    given[place].emplace(option, part, named ? equals + 1 : 0, variables);
    ++count;
  }
  std::vector<Formula> formulas;
  formulas.reserve(names.size());
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (!given[place]) {
      throw InputError(fmt::format("{0} gives nothing for {1}; add {0} {1}=...", option, names[place]));
    }
    formulas.push_back(*given[place]);
  }
  return formulas;
}

Integrator method_of(const std::string& name) {
  const auto found = std::ranges::find(method_names, name);
  if (found == method_names.end()) {
    throw InputError(fmt::format("there is no method {}. The methods are: {}", quotation(name),
                                 listed(std::vector<std::string>(method_names.begin(), method_names.end()))));
  }
  return static_cast<Integrator>(found - method_names.begin());
}

/// If equations of the form x' = v pair all the variables, the x are the positions. Otherwise the first half are.
void put_positions_first(Problem& problem, std::span<const std::string_view> equations) {
  const std::size_t count = equations.size();
  if (count % 2 != 0) {
    throw InputError(fmt::format(
        "{} needs a velocity for each position, as in \"x' = v\" \"v' = -x\", so an even number of equations, not {}",
        problem.method_name(), count));
  }
  std::vector<std::size_t> positions;
  std::vector<std::size_t> velocities;
  std::vector<bool> paired(count);
  for (std::size_t place = 0; place < count; ++place) {
    const std::string_view equation = equations[place];
    const std::size_t rate = place_of(problem.names, trimmed(equation.substr(equation.find('=') + 1)));
    if (rate < count && rate != place && !paired[place] && !paired[rate]) {
      paired[place] = paired[rate] = true;
      positions.push_back(place);
      velocities.push_back(rate);
    }
  }
  if (2 * positions.size() == count) {
    problem.order = positions;
    problem.order.insert(problem.order.end(), velocities.begin(), velocities.end());
  }
}

void read_times(Problem& problem, const Options& options) {
  problem.from = Formula("--from", options.from, 0, {}).evaluate();
  problem.until = Formula("--until", options.until, 0, {}).evaluate();
  const Fixed span = problem.until - problem.from;
  if (span <= 0 || std::max(abs(problem.from), abs(problem.until)) > latest_time) {
    throw InputError(fmt::format("--until must be after --from, which is 0 by default, and both within {} of 0",
                                 brief(latest_time)));
  }
  const Fixed step = options.dt ? Formula("--dt", *options.dt, 0, {}).evaluate() : span / default_steps;
  if (step < shortest_step || step > longest_step) {
    throw InputError(
        fmt::format("--dt must be from {} to {}, not {}", brief(shortest_step), brief(longest_step), brief(step)));
  }
  // An expression is worked out to more bits than a Fixed has, and a multiple of it keeps them.
  problem.step =
      options.dt
          ? TimeStep(Formula("--dt", fmt::format("{}*({})", step_scale, *options.dt), 0, {}).evaluate(), step_scale)
          : TimeStep(span, default_steps);
}

}  // namespace

Formula::Formula(std::string_view option, std::string_view text, std::size_t start,
                 std::span<const std::string> variables)
    : label_(fmt::format("{}{}{}", option, option.empty() ? "" : " ", quotation(text))),
      start_(start),
      expression_(compiled(text.substr(start), variables)) {}

Expression Formula::compiled(std::string_view text, std::span<const std::string> variables) const {
  try {
    return Expression(text, variables);
  } catch (const ExpressionError& error) {
    refuse(error);
  }
}

Fixed Formula::evaluate(std::span<const Fixed> values) const {
  try {
    return expression_.evaluate(values);
  } catch (const ExpressionError& error) {
    refuse(error);
  }
}

void Formula::refuse(const ExpressionError& error) const {
  throw InputError(fmt::format("{}, column {}: {}", label_, start_ + error.column(), error.what()));
}

std::string brief(Fixed value) {
  std::string text = to_string(value);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string listed(std::span<const std::string> names) {
  std::string list;
  for (const std::string& name : names) {
    list += (list.empty() ? "" : ", ") + name;
  }
  return list;
}

Problem read_problem(const Options& options) {
  Problem problem{.method = method_of(options.method)};
  const std::vector<std::string_view> equations = parts_of(options.equations);
  if (equations.empty() || equations.size() > most_equations) {
    throw InputError(fmt::format("give from 1 to {} equations, such as \"y' = -y\"", most_equations));
  }
  for (const std::string_view equation : equations) {
    problem.names.push_back(variable_of(equation, problem.names));
  }
  std::vector<std::string> variables = problem.names;
  variables.emplace_back("t");
  for (const std::string_view equation : equations) {
    problem.rates.emplace_back("", equation, equation.find('=') + 1, variables);
    problem.equations.emplace_back(equation);
    problem.size += equation.size();
  }
  for (const Formula& value : formulas_of("--init", options.init, problem.names, {})) {
    problem.initial.push_back(value.evaluate());
  }
  if (!options.exact.empty()) {
    problem.exact = formulas_of("--exact", options.exact, problem.names, std::span(variables).last(1));
  }
  for (const std::string& text : options.exact) {
    problem.size += text.size();
  }
  problem.order.resize(equations.size());
  std::iota(problem.order.begin(), problem.order.end(), std::size_t{0});
  if (problem.has_velocities()) {
    put_positions_first(problem, equations);
  }
  read_times(problem, options);
  return problem;
}

}  // namespace pawl::ode
