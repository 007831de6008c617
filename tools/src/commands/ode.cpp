// Everything is solved before anything is printed, so that a run that fails leaves no numbers behind.
#include <fmt/core.h>

#include <algorithm>

#include "app/files.hpp"
#include "commands/commands.hpp"
#include "ode/charts.hpp"

namespace pawl::app {
namespace {

using Row = std::vector<std::string>;

/// Columns that are aligned on the right, or CSV. No cell needs quoting: each is a number or a variable's name.
class Table {
 public:
  Table(const Report& report, bool csv, Row header) : report_(report), csv_(csv), header_(std::move(header)) {
    widths_.resize(header_.size());
    fit(header_);
  }

  void fit(const Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths_[column] = std::max(widths_[column], row[column].size());
    }
  }

  void note(const std::string& line) const {
    if (!csv_) {
      report_.say(line);
    }
  }

  void print_header() const { print(header_); }

  void print(const Row& row) const {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += column == 0 ? "" : (csv_ ? "," : "  ");
      line += csv_ ? row[column] : fmt::format("{:>{}}", row[column], widths_[column]);
    }
    report_.say(line.substr(0, line.find_last_not_of(' ') + 1));
  }

 private:
  const Report& report_;
  bool csv_;
  Row header_;
  std::vector<std::size_t> widths_;
};

Row header_of(const std::string& first, const ode::Problem& problem, const Row& last) {
  Row header{first};
  header.insert(header.end(), problem.names.begin(), problem.names.end());
  header.insert(header.end(), last.begin(), last.end());
  return header;
}

Row row_of(Fixed first, const ode::Values& values) {
  Row row{to_string(first)};
  for (const Fixed value : values) {
    row.push_back(to_string(value));
  }
  return row;
}

JsonEvent solution_event(const ode::Problem& problem, Fixed step, Fixed time, const ode::Values& values) {
  return JsonEvent("solution").number("dt", step).number("t", time).numbers("values", problem.names, values);
}

void note_positions(const Table& table, const ode::Problem& problem) {
  if (problem.has_velocities()) {
    std::vector<std::string> names(problem.order.size());
    std::ranges::transform(problem.order, names.begin(), [&](std::size_t variable) { return problem.names[variable]; });
    table.note(fmt::format("positions: {}; velocities: {}", ode::listed(std::span(names).first(names.size() / 2)),
                           ode::listed(std::span(names).last(names.size() / 2))));
  }
}

void write_plot(const std::string& path, const ode::Chart& chart) {
  OutputFile file(path);
  file.write(ode::to_svg(chart));
  file.close();
}

void show_solution(const Report& report, const ode::Options& options, const ode::Problem& problem) {
  const ode::Pacing pacing = ode::pacings_of(problem, 0).front();
  const bool compares = !problem.exact.empty();
  Table table(report, options.csv, header_of("t", problem, compares ? Row{"error"} : Row{}));
  // The first run finds any failure and the widths of the columns, and the second prints. Neither keeps its rows.
  const auto run = [&](bool prints) {
    ode::solve(problem, pacing, [&](std::uint64_t step, Fixed time, const ode::Values& values) {
      if (step % options.every != 0 && step != pacing.steps) {
        return;
      }
      Row row = row_of(time, values);
      const double error = compares ? ode::distance(values, ode::exact_at(problem, time)) : 0;
      if (compares) {
        row.push_back(fmt::format("{:.9f}", error));
      }
      if (!prints) {
        table.fit(row);
        return;
      }
      JsonEvent event = solution_event(problem, pacing.step.seconds(), time, values);
      report.say(compares ? event.number("error", error) : event);
      table.print(row);
    });
  };
  run(false);
  if (!options.plot.empty()) {
    write_plot(options.plot, ode::solution_chart(problem, pacing));
  }
  note_positions(table, problem);
  table.print_header();
  run(true);
}

void show_convergence(const Report& report, const ode::Options& options, const ode::Problem& problem) {
  const std::vector<ode::Trial> trials = ode::run_trials(problem, ode::pacings_of(problem, options.halvings));
  if (!options.plot.empty()) {
    write_plot(options.plot, ode::convergence_chart(problem, trials));
  }
  Table table(report, options.csv, header_of("dt", problem, {"error", "ratio"}));
  std::vector<Row> rows;
  rows.reserve(trials.size());
  for (const ode::Trial& trial : trials) {
    Row& row = rows.emplace_back(row_of(trial.step, trial.values));
    row.push_back(trial.error ? fmt::format("{:.9f}", *trial.error) : "");
    row.push_back(trial.ratio ? fmt::format("{:.3f}", *trial.ratio) : "");
    table.fit(row);
  }
  note_positions(table, problem);
  table.print_header();
  for (std::size_t place = 0; place < trials.size(); ++place) {
    const ode::Trial& trial = trials[place];
    table.print(rows[place]);
    report.say(solution_event(problem, trial.step, problem.until, trial.values)
                   .number("error", trial.error)
                   .number("ratio", trial.ratio));
  }
  if (problem.exact.empty()) {
    table.note("With no --exact, each error is the distance from the row above.");
  }
  if (std::ranges::any_of(trials, &ode::Trial::rounding)) {
    table.note("An error that is as small as rounding gives no ratio.");
  }
}

Status execute(const Context& context, const ode::Options& options) {
  if (names_picture(options.plot)) {
    throw InputError(fmt::format("--plot {}: a plot is SVG, so let its name end in .svg", options.plot));
  }
  const ode::Problem problem = ode::read_problem(options);
  (options.convergence ? show_convergence : show_solution)(context.report, options, problem);
  return Status::success;
}

}  // namespace

void add_ode_command(CommandLine& line) {
  Command command =
      line.add("ode", "Integrate a system of differential equations",
               {R"("x' = v" "v' = -x" --init x=1,v=0 --until 10 --dt 0.1 --method verlet --plot spring.svg)",
                R"("y' = -y" --init y=1 --until 2 --dt 0.5 --method euler --convergence --exact "y = e^-t")"});
  auto& options = command.executes<ode::Options>(execute);
  command.list("EQUATION", "", options.equations, "One for each variable, such as \"y' = -y + sin(t)\"").required();
  command.list("--init", "NAME=VALUE,...", options.init, "The values at the start");
  command.text("--from", "TIME", options.from, "The time at the start (default 0)");
  command.text("--until", "TIME", options.until, "The time at the end").required();
  command.text("--dt", "STEP", options.dt, "Such as 0.1 or 1/60 (default: a hundredth of the whole)");
  command.text("--method", "NAME", options.method, "euler, midpoint, symplectic, verlet or rk4 (default)");
  command.list("--exact", "NAME=FORMULA,...", options.exact, "The true solution in t, to measure errors by");
  const Option convergence =
      command.flag("--convergence", options.convergence, "Halve the step again and again, and list the errors");
  command.number("--halvings", options.halvings, "How often (default 5)", {1, 20}).needs(convergence);
  command.number("--every", options.every, "Print only every Nth step, and the last", {1}).excludes(convergence);
  command.flag("--csv", options.csv, "Print CSV instead of a table");
  command.path("--plot", "FILE", options.plot, "Draw the solution, or the errors, as SVG");
}

}  // namespace pawl::app
