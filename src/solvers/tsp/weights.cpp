#include "solvers/tsp/weights.hpp"

#include <cmath>

#include "orienteer/core/cost.hpp"
#include "solvers/tsp/metric.hpp"

namespace orienteer::tsp {
namespace {

/// 1 for whole distances, 100 for hundredths and so on, or else 0. Knowing it lets a bound be rounded up.
double parts_of_unit(const Instance& instance) {
  if (instance.metric() != Metric::matrix) return is_unrounded(instance.metric()) ? 0 : 1;
  double parts = 1;
  for (City from = 0; from < instance.size(); ++from) {
    for (City to = 0; to < instance.size(); ++to) {
      const double distance = instance.distance(from, to);
      while (std::rint(distance * parts) / parts != distance) {
        if ((parts *= 10) > 1e6) return 0;
      }
    }
  }
  return parts;
}

}  // namespace

Weights::Weights(const Instance& instance, double length)
    : instance_(instance),
      is_doubled_(!instance.is_symmetric()),
      size_(instance.size() * (is_doubled_ ? 2 : 1)),
      first_length_(length),
      parts_(parts_of_unit(instance)) {
  // A power of two multiplies without rounding.
  const auto scale_for = [](double total) { return std::ldexp(1, std::min(1000, 51 - std::ilogb(total))); };
  scale_ = scale_for(length);
  if (parts_ != 0) grain_ = static_cast<Weight>(scale_for(length * parts_));
  if (grain_ != 0) scale_ = static_cast<double>(grain_) * parts_;
  if (size_ > most_in_table) return;
  table_.resize(std::size_t{size_} * size_);
  for (Vertex a = 0; a < size_; ++a) {
    for (Vertex b = 0; b < a; ++b) table_[a * size_ + b] = table_[b * size_ + a] = compute(a, b);
  }
}

Weight Weights::compute(Vertex a, Vertex b) const {
  if (is_doubled_) {
    if (!is_choice(a, b)) return are_tied(a, b) ? 0 : too_heavy;
    if (a % 2 == 0) std::swap(a, b);
    a /= 2;
    b /= 2;
  }
  const double distance = instance_.distance(a, b);
  if (parts_ <= 1 || grain_ == 0 || of_distance(distance) == too_heavy) return of_distance(distance);
  return std::llrint(distance * parts_) * grain_;
}

std::vector<Edge> Weights::ties() const {
  std::vector<Edge> edges;
  for (Vertex vertex = 0; is_doubled_ && vertex < size_; vertex += 2) edges.push_back({vertex, vertex + 1, 0});
  return edges;
}

Weight Weights::of_tour(const Tour& tour) const {
  Weight sum = (*this)(tour.back(), tour.front());
  for (std::size_t at = 1; at < tour.size(); ++at) sum = std::min(too_heavy, sum + (*this)(tour[at - 1], tour[at]));
  return sum;
}

Weight Weights::below(Weight weight) const {
  return weight -
         (grain_ != 0 ? grain_ : 1 + static_cast<Weight>(static_cast<double>(weight) * cost_tolerance<double>));
}

double Weights::least_length(Weight weight) const {
  weight = std::clamp<Weight>(weight, 0, too_heavy);
  if (grain_ == 0) return static_cast<double>(weight) / scale_;
  const Weight grains = (weight + grain_ - 1) / grain_;
  return static_cast<double>(grains) / parts_;
}

Tour Weights::tour_of(std::span<const City> cities) const {
  if (!is_doubled_) return {cities.begin(), cities.end()};
  Tour tour;
  for (const City city : cities) tour.insert(tour.end(), {2 * city, 2 * city + 1});
  return tour;
}

std::vector<City> Weights::cities_of(const Tour& tour) const {
  if (!is_doubled_) return tour;
  std::vector<City> cities;
  for (const Vertex vertex : tour) {
    if (vertex % 2 == 0) cities.push_back(vertex / 2);
  }
  if (are_tied(tour[0], tour[1]) != (tour[0] % 2 == 0)) std::ranges::reverse(cities);
  return cities;
}

Tour follow(std::span<const Edge> edges) {
  std::vector<Vertex> both(edges.size());  // A vertex's two neighbours, one XOR the other.
  for (const Edge& edge : edges) {
    both[edge.a] ^= edge.b;
    both[edge.b] ^= edge.a;
  }
  Tour tour{edges.front().a, edges.front().b};
  while (tour.size() < edges.size()) tour.push_back(both[tour.back()] ^ tour[tour.size() - 2]);
  return tour;
}

}  // namespace orienteer::tsp
