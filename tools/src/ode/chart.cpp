#include "ode/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <string_view>

namespace pawl::ode {
namespace {

// In pixels.
constexpr double width = 860;
constexpr double height = 500;
constexpr double plot_left = 92;
constexpr double right = 720;
constexpr double top = 78;
constexpr double bottom = 440;
constexpr double legend_row = 22;
constexpr std::size_t legend_rows = 16;
// In characters.
constexpr std::size_t longest_name = 12;
constexpr std::size_t longest_title = 84;

constexpr int wanted_ticks = 7;
/// With more points than this, their dots would hide the line.
constexpr std::size_t most_dots = 64;

/// Okabe and Ito's colours, which the colour-blind can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

/// Cut short, and with only printable ASCII left.
std::string for_xml(std::string_view text, std::size_t longest) {
  std::string safe;
  for (const char letter : text.substr(0, longest)) {
    const bool plain = letter >= ' ' && letter <= '~';
    safe += letter == '<' ? "&lt;"
                          : (letter == '>' ? "&gt;" : (letter == '&' ? "&amp;" : std::string(1, plain ? letter : ' ')));
  }
  return text.size() > longest ? safe + "&#8230;" : safe;
}

/// It runs between round numbers, or powers of ten.
class Axis {
 public:
  Axis(const Chart& chart, double Point::* part, double start, double end)
      : logarithmic_(chart.logarithmic), start_(start), end_(end) {
    double low = std::numeric_limits<double>::max();
    double high = -low;
    for (const Curve& curve : chart.curves) {
      for (const Point& point : curve.points) {
        low = std::min(low, scaled(point.*part));
        high = std::max(high, scaled(point.*part));
      }
    }
    // Nine decimals and a double's digits must still tell the ticks apart.
    constexpr double least_range = 1e-8;
    if (low > high) {
      low = high = 0;
    }
    if (high - low < least_range * std::max(1.0, std::abs(high))) {
      const double room = std::max(1.0, std::abs(high) / 10);
      low -= room;
      high += room;
    }
    const double rough = (high - low) / wanted_ticks;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step_ = logarithmic_ ? std::ceil(rough) : power * (rough > 5 * power ? 10 : (rough > 2 * power ? 5 : 2));
    // A value that only rounding puts past a tick gets no tick of its own.
    constexpr double slack = 1e-6;
    first_ = std::floor(low / step_ + slack);
    count_ = std::max(static_cast<int>(std::ceil(high / step_ - slack) - first_), 1);
  }

  [[nodiscard]] int last_tick() const { return count_; }
  [[nodiscard]] double pixel_of_tick(double tick) const { return start_ + (end_ - start_) * tick / count_; }
  [[nodiscard]] double pixel_of(double value) const { return pixel_of_tick(scaled(value) / step_ - first_); }

  [[nodiscard]] std::string label(int tick) const {
    const double value = (first_ + tick) * step_;
    return logarithmic_ ? fmt::format("{:g}", std::pow(10, value)) : fmt::format("{:.10g}", value);
  }

 private:
  [[nodiscard]] double scaled(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double start_;
  double end_;
  double step_ = 1;
  double first_ = 0;
  int count_ = 1;
};

std::string text_at(double x, double y, std::string_view attributes, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, text);
}

std::string grid(const Axis& across, const Axis& up) {
  std::string lines;
  std::string labels;
  for (int tick = 0; tick <= across.last_tick(); ++tick) {
    const double x = across.pixel_of_tick(tick);
    lines += fmt::format("M{:.1f} {}V{}", x, top, bottom);
    labels += text_at(x, bottom + 20, R"(text-anchor="middle")", across.label(tick));
  }
  for (int tick = 0; tick <= up.last_tick(); ++tick) {
    const double y = up.pixel_of_tick(tick);
    lines += fmt::format("M{} {:.1f}H{}", plot_left, y, right);
    labels += text_at(plot_left - 8, y + 4, R"(text-anchor="end")", up.label(tick));
  }
  return fmt::format(
      "<path d=\"{}\" stroke=\"#e3e6ea\"/>\n<path d=\"M{} {}V{}H{}\" stroke=\"#6b7280\" fill=\"none\"/>\n{}", lines,
      plot_left, top, bottom, right, labels);
}

std::string stroke_of(const Curve& curve) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-linejoin="round" {})", colours[curve.number % colours.size()],
                     curve.dashed ? R"(stroke-width="1.2" stroke-dasharray="5 4")" : R"(stroke-width="2")");
}

std::string drawn(const Curve& curve, const Axis& across, const Axis& up) {
  std::string points;
  std::string dots;
  for (const Point& point : curve.points) {
    const double x = across.pixel_of(point.x);
    const double y = up.pixel_of(point.y);
    points += fmt::format("{:.2f},{:.2f} ", x, y);
    if (!curve.dashed && curve.points.size() <= most_dots) {
      dots += fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"3\" fill=\"{}\"/>\n", x, y,
                          colours[curve.number % colours.size()]);
    }
  }
  return fmt::format("<polyline points=\"{}\" {}/>\n{}", points, stroke_of(curve), dots);
}

std::string legend(const std::vector<Curve>& curves) {
  std::string rows;
  std::size_t count = 0;
  for (const Curve& curve : curves) {
    if (!curve.name.empty() && count <= legend_rows) {
      const double y = top + 10 + legend_row * static_cast<double>(count);
      rows += count++ == legend_rows ? text_at(right + 20, y + 4, "", "and more")
                                     : fmt::format("<path d=\"M{} {}h24\" {}/>\n", right + 20, y, stroke_of(curve)) +
                                           text_at(right + 52, y + 4, "", for_xml(curve.name, longest_name));
    }
  }
  return rows;
}

}  // namespace

std::string to_svg(const Chart& chart) {
  const Axis across(chart, &Point::x, plot_left, right);
  const Axis up(chart, &Point::y, bottom, top);
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"13\" fill=\"#374151\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n",
      width, height);
  svg += text_at(plot_left, 34, R"(font-size="16" fill="#111827")", for_xml(chart.title, longest_title));
  svg += text_at(plot_left, 56, R"(fill="#6b7280")", for_xml(chart.subtitle, longest_title));
  svg +=
      text_at((plot_left + right) / 2, bottom + 44, R"(text-anchor="middle")", for_xml(chart.x_label, longest_title));
  svg += grid(across, up);
  for (const Curve& curve : chart.curves) {
    svg += drawn(curve, across, up);
  }
  return svg + legend(chart.curves) + "</svg>\n";
}

Thinner::Thinner(std::size_t count) : stretch_length_(count / static_cast<std::size_t>(2 * (right - plot_left)) + 1) {}

void Thinner::add(const Point& point) {
  stretch_.push_back(point);
  if (stretch_.size() == stretch_length_) {
    close_stretch();
  }
}

std::vector<Point> Thinner::finish() {
  if (!stretch_.empty()) {
    close_stretch();
  }
  return std::move(kept_);
}

void Thinner::close_stretch() {
  const auto [lowest, highest] = std::ranges::minmax_element(stretch_, {}, &Point::y);
  for (const auto point : std::set{stretch_.begin(), lowest, highest, stretch_.end() - 1}) {
    kept_.push_back(*point);
  }
  stretch_.clear();
}

}  // namespace pawl::ode
