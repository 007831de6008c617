#include "geometry/outline.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include "geometry/describe.hpp"
#include "geometry/lattice.hpp"
#include "pawl/sim/body.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

using detail::product;
using Point = OutlinePoint;

/// Twice the area, positive if the corners go anticlockwise as seen from above. Exact.
detail::Wide doubled_area(Point a, Point b, Point c) {
  return product(b.z - a.z, c.x - a.x) + product(a.x - b.x, c.z - a.z);
}

int turn(Point a, Point b, Point c) { return sign_of(doubled_area(a, b, c)); }

bool lies_on(Point point, Point from, Point to) {
  return turn(from, to, point) == 0 &&
         sign_of(product(from.x - point.x, to.x - point.x) + product(from.z - point.z, to.z - point.z)) <= 0;
}

bool meet(Point a, Point b, Point c, Point d) {
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x)) {
    return false;
  }
  return (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) || lies_on(a, c, d) ||
         lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
}

detail::Wide doubled_area(const std::vector<Point>& points) {
  detail::Wide sum;
  for (std::size_t index = 2; index < points.size(); ++index) {
    sum = sum + doubled_area(points[0], points[index - 1], points[index]);
  }
  return sum;
}

/// People close an outline by repeating its first point, and tools leave points along straight sides.
std::vector<Point> points_of(const Outline& outline) {
  std::vector<Point> distinct(outline.begin(), outline.end());
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  if (distinct.size() > 1 && distinct.front() == distinct.back()) {
    distinct.pop_back();
  }
  std::vector<Point> corners;
  for (std::size_t index = 0; index < distinct.size(); ++index) {
    const Point before = distinct[(index + distinct.size() - 1) % distinct.size()];
    if (!lies_on(distinct[index], before, distinct[(index + 1) % distinct.size()])) {
      corners.push_back(distinct[index]);
    }
  }
  return corners;
}

void check_simple(const std::vector<Point>& points) {
  const auto text = [&](std::size_t index) {
    const Point point = points[index % points.size()];
    return "[" + brief(point.x) + ", " + brief(point.z) + "]";
  };
  for (std::size_t first = 0; first < points.size(); ++first) {
    for (std::size_t second = first + 2; second < points.size() - (first == 0 ? 1 : 0); ++second) {
      if (meet(points[first], points[first + 1], points[second], points[(second + 1) % points.size()])) {
        throw DefinitionError("outline", "crosses or touches itself: the side from " + text(first) + " to " +
                                             text(first + 1) + " meets the side from " + text(second) + " to " +
                                             text(second + 1));
      }
    }
  }
}

/// Ear clipping. Every simple polygon has an ear, and cutting one changes only its neighbours.
std::vector<Triangle> triangles_of(const std::vector<Point>& points) {
  std::vector<std::uint32_t> ring(points.size());
  std::iota(ring.begin(), ring.end(), 0U);
  const auto around = [&](std::size_t place) {
    return Triangle{ring[(place + ring.size() - 1) % ring.size()], ring[place % ring.size()],
                    ring[(place + 1) % ring.size()]};
  };
  std::vector<bool> is_ear(points.size());
  const auto judge = [&](std::size_t place) {
    const Triangle corners = around(place);
    const Point a = points[corners[0]];
    const Point b = points[corners[1]];
    const Point c = points[corners[2]];
    is_ear[corners[1]] =
        turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](std::uint32_t other) {
          const Point p = points[other];
          return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c;
        });
  };
  for (std::size_t place = 0; place < ring.size(); ++place) {
    judge(place);
  }
  std::vector<Triangle> triangles;
  while (ring.size() >= 3) {
    const auto ear = std::ranges::find_if(ring, [&](std::uint32_t index) { return is_ear[index]; });
    if (ear == ring.end()) {
      break;
    }
    const auto place = static_cast<std::size_t>(ear - ring.begin());
    triangles.push_back(around(place));
    ring.erase(ear);
    judge(place + ring.size() - 1);
    judge(place);
  }
  return triangles;
}

}  // namespace

Region region_of(const Outline& outline) {
  if (outline.size() > limits::outline_points) {
    throw DefinitionError("outline", "has more than " + std::to_string(limits::outline_points) + " points");
  }
  Region region{.points = points_of(outline)};
  check_simple(region.points);
  const int direction = sign_of(doubled_area(region.points));
  if (direction == 0) {
    throw DefinitionError("outline", "encloses nothing: it needs three points that are not in one line");
  }
  if (direction < 0) {
    std::ranges::reverse(region.points);
  }
  region.triangles = triangles_of(region.points);
  return region;
}

// Hertel and Mehlhorn (1983): drop each diagonal whose two sides together are still convex.
std::vector<std::vector<std::uint32_t>> convex_parts(const Region& region) {
  std::vector<std::vector<std::uint32_t>> parts;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> part_with_side;
  const auto starting_at = [](std::vector<std::uint32_t> ring, std::uint32_t first) {
    std::ranges::rotate(ring, std::ranges::find(ring, first));
    return ring;
  };
  const auto is_convex = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return turn(region.points[a], region.points[b], region.points[c]) >= 0;
  };
  for (const Triangle& triangle : region.triangles) {
    std::vector<std::uint32_t> part(triangle.begin(), triangle.end());
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t from = triangle[side];
      const std::uint32_t to = triangle[(side + 1) % 3];
      const auto neighbour = part_with_side.find({to, from});
      if (neighbour == part_with_side.end()) {
        continue;
      }
      // Each runs from one end of the diagonal round to the other.
      std::vector<std::uint32_t> own = starting_at(part, to);
      const std::vector<std::uint32_t> other = starting_at(parts[neighbour->second], from);
      if (own.size() + other.size() - 2 <= limits::face_corners && is_convex(own[own.size() - 2], from, other[1]) &&
          is_convex(other[other.size() - 2], to, own[1])) {
        own.insert(own.end(), other.begin() + 1, other.end() - 1);
        part = std::move(own);
        parts[neighbour->second].clear();
      }
    }
    for (std::size_t corner = 0; corner < part.size(); ++corner) {
      part_with_side[{part[corner], part[(corner + 1) % part.size()]}] = parts.size();
    }
    parts.push_back(std::move(part));
  }
  std::erase_if(parts, [](const auto& part) { return part.empty(); });
  return parts;
}

Fixed width_of(const Region& region) {
  Fixed perimeter;
  Point previous = region.points.back();
  for (const Point point : region.points) {
    perimeter += length({point.x - previous.x, 0, point.z - previous.z});
    previous = point;
  }
  return Fixed::from_raw(detail::divide(doubled_area(region.points), perimeter.raw()));
}

}  // namespace pawl
