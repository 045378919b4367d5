#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "orienteer/solvers/tsp/instance.hpp"

namespace orienteer::tsp {

inline constexpr double earth_radius = 6371.0088;  // The mean, in kilometres.
inline constexpr double geo_radius = 6378.388;

/// Each throws InputError for what an instance cannot have.
void check_point(const Point& point, Metric metric);
void check_distance(double distance, std::size_t from, std::size_t to);

constexpr bool is_spherical(Metric metric) { return metric == Metric::great_circle || metric == Metric::geo; }

/// Whether distances are not rounded, so that no detour is a short cut.
constexpr bool is_unrounded(Metric metric) { return metric == Metric::euclidean || metric == Metric::great_circle; }

inline double radians(double angle, Metric metric) {
  if (metric != Metric::geo) return angle * (std::numbers::pi / 180);
  constexpr double short_pi = 3.141592;  // NOLINT(modernize-use-std-numbers): the published lengths depend on it
  const double degrees = std::trunc(angle);
  return short_pi * (degrees + 5 * (angle - degrees) / 3) / 180;
}

/// Where a point is in a space in which distance grows with the gap along each axis.
inline Point in_space(const Point& point, Metric metric) {
  if (!is_spherical(metric)) return point;
  const double longitude = radians(point.x, metric);
  const double latitude = radians(point.y, metric);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
}

/// The distance across such gaps, which are not negative. For GEO, a lower bound on it.
inline double across(double x, double y, double z, Metric metric) {
  // Without SSE4, std::floor is a call.
  const auto down = [](double value) { return static_cast<double>(static_cast<std::int64_t>(value)); };
  const auto up = [&](double value) { return down(value) + (down(value) < value ? 1 : 0); };
  const double square = x * x + y * y + z * z;
  const auto angle = [&] { return 2 * std::asin(std::min(1.0, std::sqrt(square) / 2)); };
  switch (metric) {
    case Metric::rounded:
      return down(std::sqrt(square) + 0.5);
    case Metric::rounded_up:
      return up(std::sqrt(square));
    case Metric::manhattan:
      return down(x + y + z + 0.5);
    case Metric::maximum:
      return down(std::max({x, y, z}) + 0.5);
    case Metric::att:
      return up(std::sqrt(square / 10));
    case Metric::great_circle:
      return earth_radius * angle();
    case Metric::geo:
      return std::max(1.0, down(geo_radius * angle() + 0.99));
    default:
      return std::sqrt(square);
  }
}

}  // namespace orienteer::tsp
