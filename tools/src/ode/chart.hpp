// Line charts as SVG.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pawl::ode {

struct Point {
  double x = 0;
  double y = 0;
};

struct Curve {
  /// With none, it is not in the legend.
  std::string name{};
  /// Curves of one number have one colour.
  std::size_t number = 0;
  bool dashed = false;
  std::vector<Point> points{};
};

struct Chart {
  std::string title{};
  std::string subtitle{};
  std::string x_label{};
  /// Both axes. Every point must then be positive.
  bool logarithmic = false;
  std::vector<Curve> curves{};
};

std::string to_svg(const Chart& chart);

/// Keeps the first, lowest, highest and last of each stretch of a long series, which draws the same as all of it.
class Thinner {
 public:
  explicit Thinner(std::size_t count);

  void add(const Point& point);
  std::vector<Point> finish();

 private:
  void close_stretch();

  std::size_t stretch_length_;
  std::vector<Point> stretch_;
  std::vector<Point> kept_;
};

}  // namespace pawl::ode
